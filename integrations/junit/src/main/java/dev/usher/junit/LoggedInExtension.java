package dev.usher.junit;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import dev.usher.session.Session;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** Resolves {@link LoggedIn} parameters. JUnit's stores close what it opens. */
final class LoggedInExtension implements ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(LoggedInExtension.class);

  /** The scope is in the key because a store also finds what its parents hold. */
  private record Key(String scope, LoggedIn login, long occurrence) {}

  /** A page given to a constructor then ends with its test, not with its class. */
  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.isAnnotated(LoggedIn.class);
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    if (type == Page.class) {
      return session(parameter, context).page();
    }
    if (type == BrowserContext.class) {
      return session(parameter, context).context();
    }
    if (type == Session.class) {
      return session(parameter, context);
    }
    throw new ParameterResolutionException(
        "@LoggedIn fills a Page, BrowserContext or Session, not " + type.getSimpleName() + ".");
  }

  private static Session session(ParameterContext parameter, ExtensionContext context) {
    LoggedIn login = parameter.findAnnotation(LoggedIn.class).orElseThrow();
    long occurrence =
        Arrays.stream(parameter.getDeclaringExecutable().getParameters())
            .limit(parameter.getIndex())
            .filter(earlier -> isAlike(earlier, parameter.getParameter(), login))
            .count();
    TestBrowsers browsers = browsers(context);
    return context
        .getStore(NAMESPACE)
        .getOrComputeIfAbsent(
            new Key(context.getUniqueId(), login, occurrence),
            key -> new TestSession(browsers.open(login), context),
            TestSession.class)
        .session();
  }

  private static boolean isAlike(Parameter one, Parameter other, LoggedIn login) {
    return one.getType() == other.getType()
        && AnnotationSupport.findAnnotation(one, LoggedIn.class).filter(login::equals).isPresent();
  }

  private static TestBrowsers browsers(ExtensionContext context) {
    Optional<UseAdapter> source = adapterSource(context);
    ExtensionContext run = context.getRoot();
    return run.getStore(NAMESPACE)
        .getOrComputeIfAbsent(source, key -> new TestBrowsers(source, run), TestBrowsers.class);
  }

  /** A {@code @Nested} class takes the adapter of the class around it. */
  private static Optional<UseAdapter> adapterSource(ExtensionContext context) {
    return AnnotationSupport.findAnnotation(context.getTestClass(), UseAdapter.class)
        .or(() -> context.getParent().flatMap(LoggedInExtension::adapterSource));
  }
}
