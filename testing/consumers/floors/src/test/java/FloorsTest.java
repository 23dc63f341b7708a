import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.usher.gateway.Gateway;
import java.io.File;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FloorsTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @Test
  void everyCallInUshersJarsExistsAtTheFloors() throws IOException {
    assertFalse(CLASS_PATH.contains("okhttp-jvm"), CLASS_PATH);
    Linkage linkage = new Linkage();

    for (String entry : CLASS_PATH.split(File.pathSeparator)) {
      if (entry.contains("/dev/usher/")) {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(entry))) {
          linkage.check(jar.getPath("/"));
        }
      }
    }

    assertTrue(linkage.checked > 1000);
    // Each of these is reached only where its library is new enough.
    linkage.missing.removeIf(
        call ->
            call.matches(
                ".*(/Boot4Health uses|JsonReader.setNestingLimit|setMaxResponseHeaderSize|setMaxRequestHeadersSize|ExtensionContextScope).*"));
    assertEquals(List.of(), List.copyOf(linkage.missing));
  }

  @Test
  void theGatewayAnswersOnTheOldestJetty() throws IOException {
    try (Gateway gateway = Gateway.builder().start()) {
      HttpURLConnection call =
          (HttpURLConnection) gateway.publicUrl().resolve("nothing").toURL().openConnection();
      assertEquals(404, call.getResponseCode());
    }
  }
}
