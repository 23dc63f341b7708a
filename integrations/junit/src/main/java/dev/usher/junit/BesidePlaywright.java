package dev.usher.junit;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import dev.usher.session.Session;
import java.lang.reflect.Parameter;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Under {@code @UsePlaywright}, Playwright's extension fills every {@code Page} and {@code
 * BrowserContext} parameter, and JUnit lets no second extension offer one. So those with {@link
 * LoggedIn} are put right just before the method runs.
 */
final class BesidePlaywright {
  private BesidePlaywright() {}

  /**
   * Playwright's own page, logged in, so that the class's browser and options hold. There is one
   * such page, so a second login, or one beside a plain parameter, gets a session instead.
   */
  static Object argument(Parameter parameter, Object given, ExtensionContext context) {
    TestScope scope = TestScope.of(context);
    TestScope.Key key = TestScope.Key.of(parameter);
    boolean besidePlain =
        Stream.of(parameter.getDeclaringExecutable().getParameters())
            .filter(
                other -> other.getType() == Page.class || other.getType() == BrowserContext.class)
            .anyMatch(other -> TestScope.annotation(other).isEmpty());
    if (!besidePlain && scope.takesPlaywrightsPage(key, () -> pageOf(given))) {
      return given;
    }
    Session session = scope.session(key);
    return given instanceof Page ? session.page() : session.context();
  }

  private static Page pageOf(Object given) {
    if (given instanceof BrowserContext context) {
      return context.pages().isEmpty() ? context.newPage() : context.pages().get(0);
    }
    return (Page) given;
  }
}
