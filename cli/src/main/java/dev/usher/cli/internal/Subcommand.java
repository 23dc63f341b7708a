package dev.usher.cli.internal;

import java.io.IOException;

/** One thing that {@code usher} does. Its class carries picocli's annotations. */
public interface Subcommand {
  /**
   * Does the work. Returning is exit status 0; to fail, throw a {@link dev.usher.UsherException},
   * whose code decides the status.
   */
  void run(Invocation usher) throws IOException, InterruptedException;
}
