package dev.usher.cli;

import dev.usher.examples.demo.DemoSite;
import dev.usher.internal.Home;
import dev.usher.internal.PrivateFiles;
import dev.usher.internal.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Runs {@code usher token} against the demo shop, in a throwaway {@code USHER_HOME}. After a build,
 * the launcher has the JVM archive the classes that this loads, which makes each later start fast.
 */
final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException {
    keepSqlite(Path.of(arguments[0]));
    DemoSite shop = DemoSite.start();
    String adapter = shop.writeAdapter(PrivateFiles.folder(Home.state())).toString();
    // The second run finds the login in the store, and ends the process.
    Main.run("token", "staging", "--adapter", adapter);
    Main.main(new String[] {"token", "staging", "--json", "--adapter", adapter});
  }

  /** SQLite's driver would otherwise unpack its native library at each start. */
  private static void keepSqlite(Path folder) throws IOException {
    String name = LibraryLoaderUtil.getNativeLibName();
    String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name;
    Files.write(folder.resolve(name), Resources.bytes(LibraryLoaderUtil.class, resource));
  }
}
