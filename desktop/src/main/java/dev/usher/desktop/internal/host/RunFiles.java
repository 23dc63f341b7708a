package dev.usher.desktop.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.internal.PrivateFiles;
import dev.usher.internal.Resources;
import dev.usher.session.internal.driver.install.BrowserFinder;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files and environment that a run starts with: its X cookie, scripts, dock and settings. */
final class RunFiles {
  // The host's environment may hold passwords, which a terminal on the desktop would show.
  private static final Set<String> INHERITED =
      Set.of("PATH", "HOME", "USER", "LOGNAME", "SHELL", "TZ", "LANG", "XDG_DATA_DIRS");
  private static final int ANY_HOST = 0xFFFF;
  private static final SecureRandom RANDOM = new SecureRandom();

  private record DockItem(String name, String icon, String command) {}

  private RunFiles() {}

  static void write(Run run, Programs programs) throws IOException {
    Path folder = run.folder();
    PrivateFiles.write(run.authority(), newCookie());
    BrowserProfile.disableSaving(run.profile());
    Path settings =
        Files.createDirectories(folder.resolve("config/xfce4/xfconf/xfce-perchannel-xml"));
    for (String script : List.of("session.sh", "browser.sh")) {
      Files.writeString(folder.resolve(script), text(script));
    }
    for (String channel : List.of("xfce4-desktop.xml", "xfwm4.xml")) {
      Files.writeString(settings.resolve(channel), text(channel));
    }
    Files.writeString(
        settings.resolve("xfce4-panel.xml"), writeDock(folder, dock(folder, programs)));
  }

  static void setEnvironment(ProcessBuilder command, Run run) {
    Map<String, String> environment = command.environment();
    environment.keySet().retainAll(INHERITED);
    // A service account often has no home folder.
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    environment.put("HOME", new File(home).isDirectory() ? home : run.botFolder().toString());
    environment.compute("LANG", (name, set) -> set != null && set.contains("8") ? set : "C.UTF-8");
    environment.put(Run.MARKER, run.id());
    environment.put("USHER_DESKTOP_PROFILE", run.profile().toString());
    BrowserFinder.find(false)
        .ifPresent(browser -> environment.put("USHER_DESKTOP_BROWSER", browser.toString()));
    environment.put("XAUTHORITY", run.authority().toString());
    environment.put("XDG_RUNTIME_DIR", run.folder().toString());
    environment.put("XDG_CONFIG_HOME", run.folder().resolve("config").toString());
    environment.put("XDG_CACHE_HOME", run.botFolder().resolve("cache").toString());
    environment.put("NO_AT_BRIDGE", "1");
  }

  /** An Xauthority entry that matches any host and display, since the display is not known yet. */
  private static byte[] newCookie() throws IOException {
    byte[] cookie = new byte[16];
    RANDOM.nextBytes(cookie);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream entry = new DataOutputStream(bytes);
    entry.writeShort(ANY_HOST);
    for (byte[] field :
        List.of(new byte[0], new byte[0], "MIT-MAGIC-COOKIE-1".getBytes(UTF_8), cookie)) {
      entry.writeShort(field.length);
      entry.write(field);
    }
    return bytes.toByteArray();
  }

  private static List<DockItem> dock(Path folder, Programs programs) {
    List<DockItem> items = new ArrayList<>();
    if (BrowserFinder.find(false).isPresent()) {
      items.add(new DockItem("Browser", "web-browser", "bash \"" + folder + "/browser.sh\""));
    }
    programs
        .first(List.of("xfce4-terminal", "xterm"))
        .ifPresent(file -> items.add(new DockItem("Terminal", "utilities-terminal", name(file))));
    programs
        .first(List.of("thunar", "pcmanfm"))
        .ifPresent(file -> items.add(new DockItem("Files", "system-file-manager", name(file))));
    programs
        .first(List.of("mousepad", "gedit"))
        .ifPresent(
            file -> items.add(new DockItem("Editor", "accessories-text-editor", name(file))));
    return items;
  }

  /** Writes a launcher for each item, and returns the panel's settings. */
  private static String writeDock(Path folder, List<DockItem> items) throws IOException {
    StringBuilder ids = new StringBuilder();
    StringBuilder launchers = new StringBuilder();
    for (int id = 1; id <= items.size(); id++) {
      DockItem item = items.get(id - 1);
      Path launcher = Files.createDirectories(folder.resolve("config/xfce4/panel/launcher-" + id));
      Files.writeString(
          launcher.resolve("item.desktop"),
          text("dock-item.desktop")
              .replace("{name}", item.name())
              .replace("{icon}", item.icon())
              .replace("{command}", item.command()));
      ids.append("<value type=\"int\" value=\"").append(id).append("\"/>");
      launchers.append(text("dock-item.xml").replace("{id}", Integer.toString(id)));
    }
    return text("xfce4-panel.xml").replace("{ids}", ids).replace("{launchers}", launchers);
  }

  private static String name(Path program) {
    return String.valueOf(program.getFileName());
  }

  private static String text(String resource) {
    return Resources.text(RunFiles.class, resource);
  }
}
