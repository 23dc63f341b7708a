package dev.usher.junit;

import com.microsoft.playwright.Page;
import dev.usher.session.Session;
import dev.usher.suite.internal.RunningTest;
import dev.usher.suite.internal.SuiteSettings;
import dev.usher.suite.internal.TestRun;
import dev.usher.token.Account;
import dev.usher.token.Env;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.platform.commons.support.AnnotationSupport;
import org.opentest4j.TestAbortedException;

/** What one test has been given. JUnit's store closes it after the test's last method. */
final class TestScope implements Stored {
  private static final Namespace NAMESPACE = Namespace.create(TestScope.class);

  /** The browser that a parameter names: the first, second or later with this annotation. */
  record Key(LoggedIn login, long occurrence) {
    static Key of(Parameter parameter) {
      LoggedIn login = annotation(parameter).orElseThrow();
      long earlier =
          Arrays.stream(parameter.getDeclaringExecutable().getParameters())
              .takeWhile(other -> !other.equals(parameter))
              .filter(other -> other.getType() == parameter.getType())
              .filter(other -> annotation(other).filter(login::equals).isPresent())
              .count();
      return new Key(login, earlier);
    }
  }

  private record Run(TestRun run) implements Stored {
    @Override
    public void close() {
      run.close();
    }
  }

  private final ExtensionContext context;
  private final RunningTest test;
  private final Map<Key, Session> sessions = new HashMap<>();
  private final Map<Key, Object> drivers = new HashMap<>();
  private @Nullable Key inPlaywrightsPage;
  private boolean evidenceKept;

  private TestScope(ExtensionContext context) {
    this.context = context;
    ExtensionContext root = context.getRoot();
    SuiteSettings settings = new SuiteSettings(root::getConfigurationParameter);
    Run run =
        root.getStore(NAMESPACE)
            .getOrComputeIfAbsent(Run.class, unused -> new Run(new TestRun(settings)), Run.class);
    test = new RunningTest(run.run, usesSpring(context) ? SpringBeans.of(context) : null);
    DeclaredAdapter.of(context).ifPresent(test::use);
  }

  private static boolean usesSpring(ExtensionContext context) {
    return ClassExtensions.of(context)
        .anyMatch(type -> type.getName().endsWith(".jupiter.SpringExtension"));
  }

  /** The key is the context's id, because a store also finds what its parents hold. */
  static TestScope of(ExtensionContext context) {
    return context
        .getStore(NAMESPACE)
        .getOrComputeIfAbsent(context.getUniqueId(), id -> new TestScope(context), TestScope.class);
  }

  static Optional<TestScope> existing(ExtensionContext context) {
    return Optional.ofNullable(
        context.getStore(NAMESPACE).get(context.getUniqueId(), TestScope.class));
  }

  static Optional<LoggedIn> annotation(Parameter parameter) {
    return AnnotationSupport.findAnnotation(parameter, LoggedIn.class);
  }

  RunningTest browsers() {
    return test;
  }

  Env env(LoggedIn login) {
    return login.env().isEmpty() ? test.env() : test.env(login.env());
  }

  Account account(LoggedIn login) {
    return login.user().isEmpty() ? env(login).defaultUser() : env(login).user(login.user());
  }

  Session session(Key key) {
    AnnotatedOptions options = new AnnotatedOptions(key.login);
    return sessions.computeIfAbsent(
        key,
        unused ->
            test.session(
                account(key.login),
                key.login.path(),
                key.login.ahead(),
                builder -> options.applyTo(builder, test.folder(name()))));
  }

  Object driver(Key key) {
    if (!new AnnotatedOptions(key.login).isEmpty()) {
      throw new ParameterResolutionException(
          "A WebDriver takes only the env, user and path of @LoggedIn. To set up its browser, name"
              + " a Supplier<WebDriver> in the usher.webdriver setting.");
    }
    return drivers.computeIfAbsent(
        key, unused -> test.driver(account(key.login), key.login.path()));
  }

  /** Logs in the one page that Playwright's extension has for the test, unless that is taken. */
  boolean takesPlaywrightsPage(Key key, Supplier<Page> page) {
    if (inPlaywrightsPage == null
        && !sessions.containsKey(key)
        && new AnnotatedOptions(key.login).isEmpty()) {
      test.logInPage(page.get(), account(key.login), key.login.path());
      inPlaywrightsPage = key;
    }
    return key.equals(inPlaywrightsPage);
  }

  /** For a page that its owner closes before JUnit closes this. */
  void keepEvidenceOfPlaywrightsPage(Throwable failure) {
    if (inPlaywrightsPage != null) {
      keepEvidence(failure);
    }
  }

  private void keepEvidence(Throwable failure) {
    if (!evidenceKept && !(failure instanceof TestAbortedException)) {
      evidenceKept = true;
      test.failed(
          name(),
          failure,
          (kind, file) -> context.publishReportEntry("usher." + kind, file.toString()));
    }
  }

  private String name() {
    return context.getRequiredTestClass().getSimpleName()
        + context.getTestMethod().map(method -> "." + method.getName()).orElse("");
  }

  @Override
  public void close() {
    try (test) {
      context.getExecutionException().ifPresent(this::keepEvidence);
    }
  }
}
