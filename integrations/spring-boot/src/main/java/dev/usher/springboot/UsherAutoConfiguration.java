package dev.usher.springboot;

import dev.usher.springboot.internal.Boot3Health;
import dev.usher.springboot.internal.Boot4Health;
import dev.usher.springboot.internal.LoginBeans;
import dev.usher.springboot.internal.MetricsBeans;
import dev.usher.springboot.internal.SessionBeans;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Import;

/**
 * Makes a {@code Store}, {@code FrontendAdapter}, {@code TokenManager} and {@code SessionManager}
 * from the {@code usher.*} properties. A bean of your own replaces each. With Actuator it adds a
 * health indicator, and with Micrometer, metrics.
 */
@AutoConfiguration
@ConditionalOnProperty(name = "usher.enabled", matchIfMissing = true)
@Import({
  LoginBeans.class,
  SessionBeans.class,
  MetricsBeans.class,
  Boot3Health.class,
  Boot4Health.class
})
public final class UsherAutoConfiguration {
  /** For Spring to call. */
  public UsherAutoConfiguration() {}
}
