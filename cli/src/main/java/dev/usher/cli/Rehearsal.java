package dev.usher.cli;

import dev.usher.examples.demo.DemoSite;
import dev.usher.internal.Home;
import dev.usher.internal.PrivateFiles;
import java.io.IOException;

/**
 * Runs {@code usher token} against the demo shop, in a throwaway {@code USHER_HOME}. After a build,
 * the launcher has the JVM archive the classes that this loads, which makes each later start fast.
 */
final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException {
    DemoSite shop = DemoSite.start();
    String adapter = shop.writeAdapter(PrivateFiles.folder(Home.state())).toString();
    // The second run finds the login in the store, and ends the process.
    Main.run("token", "staging", "--adapter", adapter);
    Main.main(new String[] {"token", "staging", "--json", "--adapter", adapter});
  }
}
