package dev.usher.springboot.internal;

import dev.usher.event.UsherListener;
import dev.usher.handoff.HandoffClient;
import dev.usher.secret.Secret;
import dev.usher.session.Browsers;
import dev.usher.session.SessionManager;
import dev.usher.token.TokenManager;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The session manager, unless the project has left Playwright out. Its browser starts on first use.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "dev.usher.session.SessionManager")
public final class SessionBeans {
  @Bean
  @ConditionalOnMissingBean
  SessionManager usherSessionManager(
      UsherProperties properties,
      TokenManager tokens,
      ObjectProvider<Browsers> browsers,
      ObjectProvider<HandoffClient> people,
      ObjectProvider<UsherListener> listeners) {
    SessionManager.Builder sessions =
        SessionManager.builder()
            .tokens(tokens)
            .headed(properties.headed())
            .launchArguments(properties.browsers().args())
            .browsers(browsers.getIfAvailable(() -> browsers(properties.browsers())));
    people.ifAvailable(sessions::handoffs);
    listeners.orderedStream().forEach(sessions::listener);
    Optional.ofNullable(properties.maxSessions()).ifPresent(sessions::maxSessions);
    Optional.ofNullable(properties.idleTimeout()).ifPresent(sessions::idleTimeout);
    Optional.ofNullable(properties.parkAfter()).ifPresent(sessions::parkAfter);
    Optional.ofNullable(properties.keepParkedFor()).ifPresent(sessions::keepParkedFor);
    Optional.ofNullable(properties.warmPool()).ifPresent(sessions::warmPool);
    return sessions.build();
  }

  private static Browsers browsers(UsherProperties.BrowserProperties named) {
    List<Browsers.Endpoint> remote =
        Stream.concat(
                named.server().stream().map(Secret::of).map(Browsers::playwrightServer),
                named.cdp().stream().map(Secret::of).map(Browsers::cdp))
            .toList();
    return remote.isEmpty() ? Browsers.local() : Browsers.anyOf(remote);
  }
}
