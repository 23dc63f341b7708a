package dev.usher.desktop.internal.host;

import dev.usher.handoff.internal.view.VncScreen;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a desktop needs from the system, and how to install it. */
public final class Programs {
  private static final List<String> X_SERVERS = List.of("Xtigervnc", "Xvnc");
  private static final List<String> NEEDED =
      List.of("bash", "setsid", "dbus-daemon", "xfwm4", "xfdesktop", "xfce4-panel", "xdotool");
  private static final String XFCE = " xfwm4 xfce4-panel xfce4-terminal xdotool adwaita-icon-theme";
  private static final List<String> INSTALLERS =
      List.of(
          "apt-get install -y --no-install-recommends tigervnc-standalone-server novnc dbus"
              + " xfdesktop4 librsvg2-common fonts-liberation"
              + XFCE,
          "dnf install -y tigervnc-server-minimal novnc dbus-daemon xfdesktop" + XFCE,
          "pacman -S --noconfirm --needed tigervnc dbus xfdesktop ttf-liberation" + XFCE);

  private final String os;
  private final String path;

  public Programs(String os, String path) {
    this.os = os;
    this.path = path;
  }

  public static Programs here() {
    return new Programs(System.getProperty("os.name"), System.getenv().getOrDefault("PATH", ""));
  }

  public boolean isLinux() {
    return os.equals("Linux");
  }

  /** Why no desktop can start here, if none can. */
  public Optional<String> obstacle() {
    if (!isLinux()) {
      return Optional.of("A bot's desktop needs Linux, and this is " + os + ".");
    }
    List<String> missing = new ArrayList<>();
    if (xServer().isEmpty()) {
      missing.add("TigerVNC's Xvnc");
    }
    NEEDED.stream().filter(name -> first(List.of(name)).isEmpty()).forEach(missing::add);
    if (VncScreen.noVnc().isEmpty()) {
      missing.add("noVNC (or its folder in USHER_NOVNC)");
    }
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "A bot's desktop needs " + String.join(", ", missing) + ". Run: usher screen install");
  }

  /** The command, for root, of the first package manager that is here. */
  public Optional<List<String>> installCommand() {
    return INSTALLERS.stream()
        .map(line -> List.of(line.split(" ", -1)))
        .filter(command -> isLinux() && first(command.subList(0, 1)).isPresent())
        .findFirst();
  }

  Optional<Path> xServer() {
    return first(X_SERVERS);
  }

  /** The first of these programs that is on the path. */
  Optional<Path> first(List<String> names) {
    return names.stream()
        .flatMap(
            name -> Stream.of(path.split(File.pathSeparator, -1)).map(bin -> Path.of(bin, name)))
        .filter(file -> file.isAbsolute() && Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }
}
