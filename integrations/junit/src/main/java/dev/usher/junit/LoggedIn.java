package dev.usher.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Fills a {@code Page}, {@code BrowserContext}, {@code Session} or {@code WebDriver} parameter with
 * an isolated, logged-in browser, which closes when the test ends. If the test fails, a screenshot
 * is kept, and of a session also a redacted trace.
 *
 * <pre>{@code
 * void listsOrders(@LoggedIn(env = "staging", user = "alice") Page page)
 * }</pre>
 *
 * <p>Equal annotations in a test and its {@code @BeforeEach} methods name the same session. Two
 * parameters of one type in one method always get two sessions.
 *
 * <p>A test that opens its browsers itself asks for {@link dev.usher.suite.TestBrowsers}, or for
 * the {@code SessionManager}, {@code TokenManager}, {@code Env} or {@code Account}. The options
 * from {@link #baseUrl} on are those of {@code SessionOptions}, and a {@code WebDriver} takes none.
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

  /** What relative URLs are resolved against. By default, the env's app. */
  String baseUrl() default "";

  /** One of Playwright's devices, such as {@code Pixel 7}. */
  String device() default "";

  /** The page's width and height, such as <code>{800, 600}</code>. */
  int[] viewport() default {};

  /** Whether the screen takes touch. A device may turn it on too. */
  boolean touch() default false;

  /** The device's pixels to a CSS pixel. Zero leaves it as it is. */
  double scale() default 0;

  /** {@code light}, {@code dark} or {@code no-preference}. */
  String colorScheme() default "";

  /** A language tag, such as {@code de-DE}. */
  String locale() default "";

  /** A region, such as {@code Europe/Berlin}. */
  String timeZone() default "";

  /** What pages are granted, such as {@code notifications}. */
  String[] permissions() default {};

  /** The latitude and longitude that pages are told. */
  double[] geolocation() default {};

  /** Whether to keep a video, which is not redacted, in the folder of the test's evidence. */
  boolean video() default false;

  /**
   * How many more such sessions to keep loaded, for later tests with the same env, user, path and
   * options. Such a page may have loaded before its test began, so it lacks what the test set up by
   * other means than a session. It cannot go with {@link #video}.
   */
  int ahead() default 0;
}
