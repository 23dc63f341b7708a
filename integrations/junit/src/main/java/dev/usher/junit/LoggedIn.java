package dev.usher.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Fills a {@code Page}, {@code BrowserContext} or {@code Session} parameter from an isolated,
 * logged-in session, which closes when the test ends. If the test fails, a redacted trace and a
 * screenshot are kept.
 *
 * <pre>{@code
 * void listsOrders(@LoggedIn(env = "staging", user = "alice") Page page)
 * }</pre>
 *
 * <p>Equal annotations in a test and its {@code @BeforeEach} methods name the same session. Two
 * parameters of one type in one method always get two sessions.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.PARAMETER, ElementType.ANNOTATION_TYPE})
@ExtendWith(LoggedInExtension.class)
public @interface LoggedIn {
  /** The env. By default, the {@code usher.env} setting, or else the adapter's only env. */
  String env() default "";

  /** The user. By default, the env's first. */
  String user() default "";

  /** Where in the app the page starts. */
  String path() default "";
}
