package dev.usher.session.internal.live;

import dev.usher.handoff.internal.view.Input;
import dev.usher.session.internal.protocol.PageHandle;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Keeps input from landing on a page that it was not meant for. A scene is one document in one tab.
 * Input can outlast its scene on a slow network, or in the queue behind a busy page.
 */
final class Scenes {
  /** At their own browser too, a person goes on for about this long after the page has changed. */
  private static final Duration REACTION = Duration.ofMillis(400);

  private final Supplier<String> inFront;
  private final LongSupplier nanoTime;
  private String current = "";
  private String previous = "";
  private long changedAt;

  Scenes(Supplier<String> inFront, LongSupplier nanoTime) {
    this.inFront = inFront;
    this.nanoTime = nanoTime;
  }

  static String of(Optional<PageHandle> front) {
    return front.map(page -> page.id() + "/" + page.mainFrame().load().number()).orElse("");
  }

  /** The scene in front. Call it whenever that may have changed. */
  synchronized String current() {
    String now = inFront.get();
    if (!now.equals(current)) {
      previous = current;
      current = now;
      changedAt = nanoTime.getAsLong();
    }
    return now;
  }

  /** Ties a press or text that has just arrived to the only scene in which it may be performed. */
  synchronized Input aim(Input arrived) {
    String now = current();
    Input input = arrived instanceof Input.Aimed aimed ? aimed.input() : arrived;
    String seen = arrived instanceof Input.Aimed aimed ? aimed.scene() : now;
    boolean justChanged =
        seen.equals(previous) && nanoTime.getAsLong() - changedAt < REACTION.toNanos();
    return acts(input) ? new Input.Aimed(justChanged ? now : seen, input) : input;
  }

  /** Others name what they are for, or do no harm on the wrong page. */
  private static boolean acts(Input input) {
    return input instanceof Input.Text
        || input instanceof Input.Paste
        || (input instanceof Input.Key key && key.action() == Input.Action.DOWN)
        || (input instanceof Input.Pointer pointer && pointer.action() == Input.Action.DOWN);
  }
}
