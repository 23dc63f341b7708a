package dev.usher.session.internal.driver.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParser;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.impl.driver.jar.DriverJar;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Home;
import dev.usher.internal.PrivateFiles;
import dev.usher.internal.Retries;
import dev.usher.internal.ScratchFolder;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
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

  /** The size and name of each file, written last. */
  private static final String SIZES = "usher-sizes.txt";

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
          "Playwright's driver cannot be kept in {} ({}); set USHER_CACHE to a writable folder",
          Home.cache(),
          e.getMessage());
      return com.microsoft.playwright.impl.driver.Driver.ensureDriverInstalled(Map.of(), false)
          .driverDir();
    }
  }

  /**
   * Compares the kept driver with the packaged one byte by byte, and puts right what differs.
   *
   * @return whether anything did
   */
  public static boolean repair() {
    try {
      return givenFolder().isEmpty() && restore(folderIn(Home.cache()), false);
    } catch (IOException e) {
      LOG.debug("Playwright's driver could not be repaired", e);
      return false;
    }
  }

  static Path unpackInto(Path cache) throws IOException {
    Path folder = folderIn(cache);
    if (!isWhole(folder)) {
      restore(folder, true);
    }
    return folder;
  }

  private static Path folderIn(Path cache) {
    String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
    return cache.resolve(
        "playwright-" + version() + "-" + platform.toLowerCase(Locale.ROOT).replace(' ', '-'));
  }

  /**
   * Only files that differ are replaced, since other processes may be running this driver. They
   * take turns by a file lock, which threads of one JVM cannot use among themselves.
   */
  private static synchronized boolean restore(Path folder, boolean unlessWhole) throws IOException {
    Path draft = Path.of(folder + ".draft");
    PrivateFiles.folder(folder.resolveSibling(""));
    try (FileChannel lock =
        FileChannel.open(
            Path.of(folder + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      if (!Retries.until(
          Duration.ofMillis(50),
          Duration.ofMinutes(1),
          "waiting for Playwright's driver to be unpacked",
          () -> takes(lock))) {
        throw new IOException("Another process has held " + folder + ".lock for a minute");
      }
      if (unlessWhole && isWhole(folder)) {
        return false;
      }
      ScratchFolder.delete(draft);
      unpack(draft);
      List<Path> files;
      try (Stream<Path> all = Files.walk(draft)) {
        files = all.filter(Files::isRegularFile).toList();
      }
      boolean changed = false;
      List<String> sizes = new ArrayList<>();
      for (Path file : files) {
        sizes.add(Files.size(file) + " " + draft.relativize(file));
        changed |= replaceIfDifferent(file, folder.resolve(draft.relativize(file)));
      }
      replaceIfDifferent(Files.write(draft.resolve(SIZES), sizes), folder.resolve(SIZES));
      ScratchFolder.delete(draft);
      return changed;
    }
  }

  private static boolean takes(FileChannel lock) {
    try {
      return lock.tryLock() != null;
    } catch (IOException noLocksHere) {
      return true;
    }
  }

  private static boolean replaceIfDifferent(Path good, Path kept) throws IOException {
    if (Files.isRegularFile(kept)
        && Files.isExecutable(kept) == Files.isExecutable(good)
        && Files.mismatch(good, kept) < 0) {
      return false;
    }
    Files.createDirectories(kept.resolveSibling(""));
    Files.move(good, kept, StandardCopyOption.ATOMIC_MOVE);
    return true;
  }

  /** Whether every file that was unpacked is there, at its size. */
  private static boolean isWhole(Path folder) {
    try {
      for (String line : Files.readAllLines(folder.resolve(SIZES))) {
        String name = line.substring(line.indexOf(' ') + 1);
        if (!line.equals(Files.size(folder.resolve(name)) + " " + name)) {
          return false;
        }
      }
    } catch (IOException | InvalidPathException e) {
      return false;
    }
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
}
