package dev.usher.cli.internal.init.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.UsherException;
import dev.usher.internal.PrivateFiles;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.NetworkEntry;
import dev.usher.session.Session;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.redact.MaskedPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** How a watched login ended, without its secrets: what is kept if {@code init} fails. */
public final class LastSight {
  private byte[] screenshot = {};
  private String requests = "";

  void take(Session session) {
    try {
      Redactor redactor = SessionAccess.of(session).redactor();
      List<NetworkEntry> log = session.networkLog();
      requests =
          log.stream()
              .filter(it -> !it.resourceType().matches("image|font|stylesheet|media"))
              .map(it -> redactor.text(line(it)))
              .collect(Collectors.joining());
      List<Page> tabs = session.page().context().pages();
      screenshot = new MaskedPage(tabs.get(tabs.size() - 1), redactor).screenshot(false);
    } catch (UsherException | PlaywrightException gone) {
      // The login's own error says more than this one would.
      screenshot = new byte[0];
    }
  }

  /** A query keeps its names and loses its values. */
  private static String line(NetworkEntry request) {
    String outcome =
        request.status().isPresent()
            ? Integer.toString(request.status().getAsInt())
            : request.failure().orElse("no answer");
    return "%s %s -> %s%n"
        .formatted(request.method(), request.url().replaceAll("=[^&;#]*", "="), outcome);
  }

  /** Writes the files, and says whether there was anything to write. */
  public boolean keepIn(Path folder) throws IOException {
    if (requests.isEmpty()) {
      return false;
    }
    PrivateFiles.write(
        PrivateFiles.folder(folder).resolve("requests.txt"), requests.getBytes(UTF_8));
    Files.deleteIfExists(folder.resolve("page.png"));
    if (screenshot.length > 0) {
      PrivateFiles.write(folder.resolve("page.png"), screenshot);
    }
    return true;
  }
}
