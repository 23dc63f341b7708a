package dev.usher.junit;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Resolves {@link LoggedIn} parameters. Types go by name, since a project may lack some of them.
 */
final class LoggedInExtension implements ParameterResolver, InvocationInterceptor {
  private static final ExtensionContext.Namespace FILLED_BY_PLAYWRIGHT =
      ExtensionContext.Namespace.create(LoggedInExtension.class);

  /** A page given to a constructor then ends with its test, not with its class. */
  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    if (!parameter.isAnnotated(LoggedIn.class)) {
      return false;
    }
    if (playwrightFills(parameter, context)) {
      context.getStore(FILLED_BY_PLAYWRIGHT).put(parameter.getParameter(), true);
      return false;
    }
    return true;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    TestScope scope = TestScope.of(context);
    TestScope.Key key = TestScope.Key.of(parameter.getParameter());
    return switch (type.getName()) {
      case "com.microsoft.playwright.Page" -> scope.session(key).page();
      case "com.microsoft.playwright.BrowserContext" -> scope.session(key).context();
      case "dev.usher.session.Session" -> scope.session(key);
      case "org.openqa.selenium.WebDriver" -> scope.driver(key);
      case "dev.usher.suite.TestBrowsers" -> scope.browsers();
      case "dev.usher.session.SessionManager" -> scope.browsers().sessions();
      case "dev.usher.token.TokenManager" -> scope.browsers().tokens();
      case "dev.usher.token.Env" -> scope.env(key.login());
      case "dev.usher.token.Account" -> scope.account(key.login());
      default ->
          throw new ParameterResolutionException(
              "@LoggedIn fills a Page, BrowserContext or Session, not %s. It also fills a WebDriver,"
                      .formatted(type.getSimpleName())
                  + " TestBrowsers, SessionManager, TokenManager, Env or Account.");
    };
  }

  /**
   * Playwright's resolvers are asked, because their rule for nested classes has changed over time.
   */
  private static boolean playwrightFills(ParameterContext parameter, ExtensionContext context) {
    return parameter.getDeclaringExecutable() instanceof Method
        && ClassExtensions.of(context)
            .filter(type -> type.getName().startsWith("com.microsoft.playwright."))
            .filter(ParameterResolver.class::isAssignableFrom)
            .map(type -> (ParameterResolver) ReflectionSupport.newInstance(type))
            .anyMatch(resolver -> resolver.supportsParameter(parameter, context));
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    intercept(call, method, context);
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    intercept(call, method, context);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    intercept(call, method, context);
  }

  @Override
  public <T> T interceptTestFactoryMethod(
      Invocation<T> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    return intercept(call, method, context);
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    intercept(call, method, context);
  }

  /** JUnit's arguments cannot be changed, so a method that needs others is called from here. */
  @SuppressWarnings("unchecked")
  private static <T> T intercept(
      Invocation<T> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    Parameter[] parameters = method.getExecutable().getParameters();
    Object[] given = method.getArguments().toArray();
    Object[] wanted = given.clone();
    for (int i = 0; i < parameters.length; i++) {
      if (context.getStore(FILLED_BY_PLAYWRIGHT).get(parameters[i]) != null) {
        wanted[i] = BesidePlaywright.argument(parameters[i], given[i], context);
      }
    }
    try {
      if (Arrays.equals(given, wanted)) {
        return call.proceed();
      }
      call.skip();
      return (T)
          ReflectionSupport.invokeMethod(
              method.getExecutable(), method.getTarget().orElse(null), wanted);
    } catch (Throwable failure) {
      TestScope.existing(context).ifPresent(scope -> scope.keepEvidenceOfPlaywrightsPage(failure));
      throw failure;
    }
  }
}
