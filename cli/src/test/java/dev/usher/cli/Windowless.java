package dev.usher.cli;

import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.testing.UsherCli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Lets {@code --headed} run on a machine with no display. */
public final class Windowless {
  /** A page's script stands in for the person, so it may close its tab. */
  private static final String FLAGS = "--headless --blink-settings=allowScriptsToCloseWindows=true";

  private Windowless() {}

  public static UsherCli browser(UsherCli usher, Path folder) throws IOException {
    Path browser = BrowserFinder.find(true).orElseThrow();
    Path script = folder.resolve("windowless-chrome");
    Files.writeString(script, "#!/bin/sh\nexec '%s' \"$@\" %s\n".formatted(browser, FLAGS));
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    return usher.env("USHER_BROWSER", script.toString());
  }
}
