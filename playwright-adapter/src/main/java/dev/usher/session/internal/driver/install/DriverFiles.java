package dev.usher.session.internal.driver.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParser;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.impl.driver.jar.DriverJar;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Home;
import dev.usher.internal.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Playwright's driver on disk. It is unpacked once for each version, not at each start of a JVM.
 */
public final class DriverFiles {
  private static final Logger LOG = LoggerFactory.getLogger(DriverFiles.class);
  private static final String NODE =
      System.getProperty("os.name").startsWith("Windows") ? "node.exe" : "node";

  private DriverFiles() {}

  /** A command of Playwright's own command line, such as {@code show-trace}, not yet started. */
  public static ProcessBuilder command(String... arguments) {
    Path folder = folder();
    List<String> command = new ArrayList<>();
    command.add(ownNode().orElse(folder.resolve(NODE).toString()));
    command.add(script(folder).toString());
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("PW_LANG_NAME", "java");
    builder.environment().put("PW_LANG_NAME_VERSION", String.valueOf(Runtime.version().feature()));
    // Node keeps the driver's compiled code there, which shortens every later start.
    builder
        .environment()
        .putIfAbsent("NODE_COMPILE_CACHE", Home.cache().resolve("node").toString());
    return builder;
  }

  /** The version of the driver that {@link #command} runs. */
  public static String version() {
    Optional<Path> given = givenFolder();
    try (InputStream manifest =
        given.isPresent()
            ? Files.newInputStream(given.get().resolve("package/package.json"))
            : DriverJar.class.getResourceAsStream("/driver/package/package.json")) {
      if (manifest == null) {
        // An older Playwright packs its driver in another way.
        String client = Playwright.class.getPackage().getImplementationVersion();
        throw PlaywrightInternals.unsupported(
            "this is " + client + ", and no driver of 1.62 or newer is on the class path", null);
      }
      String json = new String(manifest.readAllBytes(), UTF_8);
      return JsonParser.parseString(json).getAsJsonObject().get("version").getAsString();
    } catch (IOException e) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "No Playwright driver can be read at "
              + e.getMessage()
              + ". Correct or unset PLAYWRIGHT_DRIVER_DIR.",
          e);
    }
  }

  private static Optional<Path> givenFolder() {
    return setting("playwright.cli.dir", "PLAYWRIGHT_DRIVER_DIR").map(Path::of);
  }

  private static Optional<String> ownNode() {
    return setting("playwright.nodejs.path", "PLAYWRIGHT_NODEJS_PATH");
  }

  private static Optional<String> setting(String property, String variable) {
    return Optional.ofNullable(System.getProperty(property)).or(() -> Home.variable(variable));
  }

  private static Path script(Path folder) {
    return folder.resolve("package").resolve("cli.js");
  }

  private static Path folder() {
    try {
      return givenFolder().isPresent() ? givenFolder().get() : unpackInto(Home.cache());
    } catch (IOException e) {
      LOG.warn(
          "Playwright's driver cannot be kept in {}; set USHER_CACHE to a writable folder",
          Home.cache());
      return com.microsoft.playwright.impl.driver.Driver.ensureDriverInstalled(Map.of(), false)
          .driverDir();
    }
  }

  /** Processes take turns by a file lock, which threads of one JVM cannot use among themselves. */
  static synchronized Path unpackInto(Path cache) throws IOException {
    String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
    String name =
        "playwright-" + version() + "-" + platform.toLowerCase(Locale.ROOT).replace(' ', '-');
    Path folder = cache.resolve(name);
    if (isWhole(folder)) {
      return folder;
    }
    Path lockFile = PrivateFiles.folder(cache).resolve(name + ".lock");
    try (FileChannel lock =
        FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      if (!isWhole(folder)) {
        Path draft = cache.resolve(name + ".draft");
        delete(draft);
        unpack(draft);
        delete(folder);
        Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
      }
    }
    return folder;
  }

  private static boolean isWhole(Path folder) {
    return Files.isRegularFile(script(folder))
        && (ownNode().isPresent() || Files.isExecutable(folder.resolve(NODE)));
  }

  private static void unpack(Path folder) throws IOException {
    try {
      DriverJar.installDriverTo(folder);
    } catch (URISyntaxException | RuntimeException e) {
      // Node is unpacked last, and is missing from a build that excludes driver-bundle.
      if (!String.valueOf(e.getMessage()).contains("bundled Node.js")) {
        throw new IOException(e);
      }
      if (ownNode().isEmpty()) {
        throw new UsherException(
            ErrorCode.BROWSER_UNAVAILABLE,
            "Playwright has no Node.js to run on. Add com.microsoft.playwright:driver-bundle to"
                + " your build, or set PLAYWRIGHT_NODEJS_PATH.",
            e);
      }
    }
  }

  /** Deletes a folder and all that is in it, if it exists. Links are not followed. */
  public static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> paths = Files.walk(folder)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(path);
        }
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }
  }
}
