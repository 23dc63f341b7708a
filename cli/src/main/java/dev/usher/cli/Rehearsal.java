package dev.usher.cli;

import dev.usher.examples.demo.DemoSite;
import dev.usher.internal.Home;
import dev.usher.internal.PrivateFiles;
import dev.usher.internal.Resources;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Runs {@code usher mcp}, {@code usher call} and {@code usher token} against the demo shop, in a
 * throwaway {@code USHER_HOME}. After a build, the launcher has the JVM archive the classes that
 * this loads, which makes each later start fast.
 */
final class Rehearsal {
  /** A build must not need a browser, so what a session would load is loaded by name. */
  private static final String SESSION_JARS = "{usher-playwright-adapter,playwright,gson}-*.jar";

  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException {
    Path app = Path.of(arguments[0]);
    keepSqlite(app);
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(app.resolve("lib"), SESSION_JARS)) {
      for (Path jar : jars) {
        loadClasses(jar);
      }
    }
    // The shop's threads would keep the JVM, and so the build, waiting after a failure.
    try (DemoSite shop = DemoSite.start()) {
      runCommands(shop.writeAdapter(PrivateFiles.folder(Home.state())).toString());
    }
  }

  private static void runCommands(String adapter) {
    System.setIn(new ByteArrayInputStream(Resources.bytes(Rehearsal.class, "rehearsal.jsonl")));
    Main.run("mcp", "--port", "0", "--adapter", adapter);
    Main.run("call", "session_list");
    Main.run("call", "--stop");
    // The second run finds the login in the store, and ends the process.
    Main.run("token", "staging", "--adapter", adapter);
    Main.main(new String[] {"token", "staging", "--json", "--adapter", adapter});
  }

  private static void loadClasses(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile())) {
      for (JarEntry entry : Collections.list(file.entries())) {
        String path = entry.getName();
        // A hyphen marks what is no class: module-info, package-info and all of META-INF.
        if (path.endsWith(".class") && !path.contains("-")) {
          String name = path.substring(0, path.lastIndexOf('.')).replace('/', '.');
          try {
            Class.forName(name, false, Rehearsal.class.getClassLoader());
          } catch (ClassNotFoundException | LinkageError e) {
            // It needs an optional library, or its jar is left from an earlier build.
            System.err.println(name + " is left out of the archive: " + e);
          }
        }
      }
    }
  }

  /** SQLite's driver would otherwise unpack its native library at each start. */
  private static void keepSqlite(Path folder) throws IOException {
    String name = LibraryLoaderUtil.getNativeLibName();
    String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name;
    Files.write(folder.resolve(name), Resources.bytes(LibraryLoaderUtil.class, resource));
  }
}
