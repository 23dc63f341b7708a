package dev.usher.testng;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.usher.examples.demo.DemoSite;
import dev.usher.session.Session;
import dev.usher.suite.TestBrowsers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testng.ITestResult;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.xml.XmlClass;
import org.testng.xml.XmlSuite;
import org.testng.xml.XmlTest;

class UsherTestNgTest {
  private static final List<Session> OPENED = new CopyOnWriteArrayList<>();
  private static final List<String> SEEN_AFTER = new CopyOnWriteArrayList<>();

  /** A test class as users write it. */
  public static class Sample {
    private Page page;

    @BeforeMethod
    public void open() {
      TestBrowsers browsers = UsherTestNg.browsers();
      Session session = browsers.session(browsers.env().user("bob"), "/", options -> {});
      OPENED.add(session);
      page = session.page();
    }

    @org.testng.annotations.Test
    public void passes() {
      assertThat(page.url()).startsWith("http");
    }

    @org.testng.annotations.Test(timeOut = 120_000)
    public void fails() {
      throw new AssertionError("as planned, in " + UsherTestNg.browsers().env().name());
    }

    @AfterMethod
    public void look() {
      SEEN_AFTER.add(page.getByTestId("customer").textContent());
    }
  }

  @Test
  void eachTestHasItsOwnBrowserAndOnlyAFailureLeavesEvidence(@TempDir Path folder) {
    Path out = folder.resolve("out");
    TestListenerAdapter results = new TestListenerAdapter();
    try (DemoSite shop = DemoSite.start()) {
      XmlSuite suite = new XmlSuite();
      suite.setParameters(
          Map.of(
              "usher.adapter", shop.writeAdapter(folder).toString(),
              "usher.store", folder.resolve("store").toString(),
              "usher.output", out.toString()));
      new XmlTest(suite).setClasses(List.of(new XmlClass(Sample.class)));
      TestNG testNg = new TestNG(false);
      testNg.setXmlSuites(List.of(suite));
      testNg.addListener(results);
      testNg.run();

      assertThat(shop.logins()).isOne();
    }

    assertThat(results.getPassedTests()).hasSize(1);
    assertThat(results.getFailedTests())
        .map(ITestResult::getThrowable)
        .map(Throwable::getMessage)
        .containsExactly("as planned, in staging");
    assertThat(SEEN_AFTER).hasSize(2).allMatch(customer -> customer.matches("(?i).*bob.*"));
    assertThat(OPENED).hasSize(2).doesNotHaveDuplicates().allMatch(Session::isClosed);
    assertThat(out.toFile().list()).containsExactly("Sample.fails");
    assertThat(out.resolve("Sample.fails"))
        .isDirectoryContaining("glob:**/bob-*.png")
        .isDirectoryContaining("glob:**/bob-*.zip");
  }
}
