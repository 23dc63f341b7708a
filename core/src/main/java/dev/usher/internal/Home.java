package dev.usher.internal;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Where Usher keeps its files for this OS user. Nothing here creates a folder. */
public final class Home {
  private static final String OS = System.getProperty("os.name").toLowerCase(Locale.ROOT);

  private Home() {}

  /** The folder for the store, keyset and profiles: {@code USHER_HOME}, else the OS's choice. */
  public static Path state() {
    return variable("USHER_HOME")
        .map(folder -> Path.of(folder).toAbsolutePath())
        .orElseGet(
            () -> perUser("Library/Application Support", "XDG_STATE_HOME", ".local/state", ""));
  }

  /** The folder for what can be made again, such as the unpacked driver. It holds no secret. */
  public static Path cache() {
    return variable("USHER_CACHE")
        .map(folder -> Path.of(folder).toAbsolutePath())
        .orElseGet(() -> perUser("Library/Caches", "XDG_CACHE_HOME", ".cache", "cache"));
  }

  /** An environment variable; an empty one counts as unset. */
  public static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
  }

  private static Path perUser(String mac, String xdgVariable, String xdg, String windowsChild) {
    Path user = Path.of(variable("HOME").orElse(System.getProperty("user.home")));
    if (OS.startsWith("mac")) {
      return user.resolve(mac).resolve("usher");
    }
    if (OS.startsWith("windows")) {
      Path local = variable("LOCALAPPDATA").map(Path::of).orElse(user.resolve("AppData/Local"));
      return local.resolve("usher").resolve(windowsChild);
    }
    return variable(xdgVariable).map(Path::of).orElse(user.resolve(xdg)).resolve("usher");
  }
}
