package dev.usher.testng;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.suite.TestBrowsers;
import dev.usher.suite.internal.RunningTest;
import dev.usher.suite.internal.SuiteSettings;
import dev.usher.suite.internal.TestRun;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.testng.IInvokedMethod;
import org.testng.IInvokedMethodListener;
import org.testng.ISuite;
import org.testng.ISuiteListener;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.Reporter;

/**
 * Gives each TestNG test its own logged-in browsers. TestNG finds this listener by itself.
 *
 * <pre>{@code
 * Page page = UsherTestNg.browsers().page("alice", "/orders");
 * }</pre>
 *
 * <p>A test shares them with its {@code @BeforeMethod} and {@code @AfterMethod} methods. Settings
 * are system properties, or else parameters of the suite.
 */
public final class UsherTestNg implements IInvokedMethodListener, ISuiteListener {
  private static final String ATTRIBUTE = UsherTestNg.class.getName();

  /** The test that a thread is in, or was last in. */
  private static final class Current {
    final RunningTest test;
    final ISuite suite;
    boolean over;

    Current(RunningTest test, ISuite suite) {
      this.test = test;
      this.suite = suite;
    }
  }

  private final Map<ISuite, TestRun> runs = new ConcurrentHashMap<>();
  private final Map<Thread, Current> byThread = new ConcurrentHashMap<>();

  /** For TestNG to call. */
  public UsherTestNg() {}

  /**
   * The browsers of the test that is running.
   *
   * @throws UsherException {@code conflict} outside a test and the methods around it
   */
  public static TestBrowsers browsers() {
    ITestResult running = Reporter.getCurrentTestResult();
    if (running != null && running.getAttribute(ATTRIBUTE) instanceof TestBrowsers browsers) {
      return browsers;
    }
    throw new UsherException(
        ErrorCode.CONFLICT,
        "Browsers belong to one test. Ask for them in a @Test, @BeforeMethod or @AfterMethod method.");
  }

  @Override
  public void beforeInvocation(IInvokedMethod invoked, ITestResult result) {
    ITestNGMethod method = invoked.getTestMethod();
    Current current = byThread.get(Thread.currentThread());
    // TestNG does not say when a test's last @AfterMethod has run, only what it runs next.
    if (current != null && current.over && !method.isAfterMethodConfiguration()) {
      end(Thread.currentThread());
    }
    if (isPartOfTest(method)) {
      ISuite suite = result.getTestContext().getSuite();
      current =
          byThread.computeIfAbsent(
              Thread.currentThread(),
              thread -> new Current(new RunningTest(run(suite), null), suite));
      result.setAttribute(ATTRIBUTE, current.test);
    }
  }

  @Override
  public void afterInvocation(IInvokedMethod invoked, ITestResult result) {
    ITestNGMethod method = invoked.getTestMethod();
    Current current = byThread.get(Thread.currentThread());
    result.removeAttribute(ATTRIBUTE);
    if (current == null || !isPartOfTest(method)) {
      return;
    }
    if (result.getStatus() == ITestResult.FAILURE && result.getThrowable() != null) {
      current.test.failed(
          method.getRealClass().getSimpleName() + "." + method.getMethodName(),
          result.getThrowable(),
          (kind, file) -> {
            result.setAttribute("usher." + kind, file.toString());
            Reporter.log("usher." + kind + ": " + file);
          });
    }
    current.over |= method.isTest();
    if (method.isTest() && method.getTestClass().getAfterTestMethods().length == 0) {
      end(Thread.currentThread());
    }
  }

  private static boolean isPartOfTest(ITestNGMethod method) {
    return method.isTest()
        || method.isBeforeMethodConfiguration()
        || method.isAfterMethodConfiguration();
  }

  private TestRun run(ISuite suite) {
    SuiteSettings settings =
        new SuiteSettings(
            name -> Optional.ofNullable(System.getProperty(name, suite.getParameter(name))));
    return runs.computeIfAbsent(suite, unused -> new TestRun(settings));
  }

  private void end(Thread thread) {
    Optional.ofNullable(byThread.remove(thread)).ifPresent(current -> current.test.close());
  }

  @Override
  public void onFinish(ISuite suite) {
    try {
      byThread.forEach(
          (thread, current) -> {
            if (current.suite.equals(suite)) {
              end(thread);
            }
          });
    } finally {
      Optional.ofNullable(runs.remove(suite)).ifPresent(TestRun::close);
    }
  }
}
