package dev.usher.desktop.internal;

import dev.usher.UsherException;
import dev.usher.handoff.internal.Listable;
import dev.usher.handoff.internal.SurfaceControl;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** A bot in the owner's lists, where it stays through any number of starts and stops. */
public record ListedBot(
    String tenant,
    String bot,
    Path folder,
    Supplier<Optional<SurfaceControl>> run,
    Runnable starter)
    implements Listable {

  static Optional<Description> describe(String bot, Path folder) {
    return Optional.of(new Description(bot, folder.toString(), null, null));
  }

  @Override
  public Optional<Description> describe() {
    return describe(bot, folder);
  }

  @Override
  public Optional<SurfaceControl> running() {
    try {
      return run.get();
    } catch (UsherException runsOnAnotherStore) {
      // Start then fails with the reason.
      return Optional.empty();
    }
  }

  @Override
  public void start() {
    starter.run();
    var unused = run.get();
  }
}
