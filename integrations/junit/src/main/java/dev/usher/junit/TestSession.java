package dev.usher.junit;

import com.microsoft.playwright.Page;
import dev.usher.internal.PrivateFiles;
import dev.usher.session.Session;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.redact.MaskedPage;
import dev.usher.token.Account;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session that ends with its test, and leaves evidence if the test failed. */
record TestSession(Session session, ExtensionContext test) implements Stored {
  private static final Logger LOG = LoggerFactory.getLogger(TestSession.class);
  private static final int SCREENSHOT_MILLIS = 20_000;

  /** Writes one file of evidence. */
  private interface Evidence {
    void saveTo(Path file) throws IOException;
  }

  @Override
  public void close() {
    try (session) {
      test.getExecutionException()
          .filter(failure -> !(failure instanceof TestAbortedException) && !session.isClosed())
          .ifPresent(this::keepEvidence);
    }
  }

  private void keepEvidence(Throwable failure) {
    if (session.isTracing()) {
      keep("trace", ".zip", session::stopTracing, failure);
    }
    keep(
        "screenshot",
        ".png",
        file -> PrivateFiles.write(file, session.call(this::screenshot)),
        failure);
  }

  private byte[] screenshot(Page page) {
    // The test may have left a timeout of zero, or of a few milliseconds.
    page.setDefaultTimeout(SCREENSHOT_MILLIS);
    return new MaskedPage(page, SessionAccess.of(session).redactor()).screenshot(false);
  }

  /** Trouble here must not hide why the test failed. */
  private void keep(String kind, String extension, Evidence evidence, Throwable failure) {
    String user = session.account().map(Account::user).orElse("");
    Path file = folder().resolve(fileName(user + "-" + session.id()) + extension);
    try {
      PrivateFiles.folder(folder());
      evidence.saveTo(file);
      test.publishReportEntry("usher." + kind, file.toString());
      LOG.warn("Kept a {} of the failed test: {}", kind, file);
    } catch (IOException | RuntimeException e) {
      failure.addSuppressed(new IOException("No " + kind + " could be kept.", e));
    }
  }

  /** Named by class and method. A display name can hold a test's arguments, passwords included. */
  private Path folder() {
    String fallback = Files.isDirectory(Path.of("target")) ? "target/usher" : "build/usher";
    String method = test.getTestMethod().map(found -> "." + found.getName()).orElse("");
    return Path.of(test.getConfigurationParameter("usher.output").orElse(fallback))
        .toAbsolutePath()
        .resolve(fileName(test.getRequiredTestClass().getSimpleName() + method));
  }

  private static String fileName(String text) {
    return text.replaceAll("[^\\w.-]", "_");
  }
}
