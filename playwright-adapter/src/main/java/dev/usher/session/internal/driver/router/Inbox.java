package dev.usher.session.internal.driver.router;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What waits for the agent's thread, which reads only while it is inside a Playwright call. */
final class Inbox {
  /** What may be done with a message that has not been read. */
  enum Kind {
    /** Keeps the client's objects true, so it is always delivered. */
    STATE,
    /** Answers a call. It is asked for, so it does not count towards the limit. */
    REPLY,
    /** Tells a listener something; dropped when the fence goes up. */
    NEWS,
    /** News that the driver sends whether or not anyone listens; also dropped to make room. */
    CHATTER
  }

  /** A message, and whether its text must be redacted even though it is not an error. */
  record Entry(JsonObject message, Kind kind, int size, boolean quotesPage) {}

  private record Refusal(ErrorCode code, String message) {}

  static final String FENCED =
      "A person has this session, or has been asked to take it. Wait until they hand it back.";
  static final String CUT_SHORT =
      "This call was cut short because a person was asked to take the session. Its outcome is"
          + " unknown: after they hand back, look at the page before you repeat it.";

  private final Deque<Entry> entries = new ArrayDeque<>();
  final long limit;
  private long size;
  private int holds;
  private boolean fenced;
  private boolean cutShort;
  private @Nullable Refusal ended;
  private @Nullable Throwable endCause;

  Inbox(long limit) {
    this.limit = limit;
  }

  /** Queues a message, and says whether the inbox is still within its limit. */
  synchronized boolean add(Entry entry) {
    if (ended != null) {
      return true;
    }
    entries.add(entry);
    size += entry.size();
    notifyAll();
    if (size <= limit) {
      return true;
    }
    keep(entries.stream().filter(kept -> kept.kind() != Kind.CHATTER).toList());
    // Without slack, a nearly full inbox would be searched again at each message.
    return size <= limit - limit / 8;
  }

  /**
   * The next message, or null after the timeout. The check and the removal are one step, so nothing
   * is read once the fence is up.
   */
  synchronized @Nullable Entry poll(Duration timeout) throws InterruptedException {
    check();
    if (entries.isEmpty() || holds > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, timeout.toNanos());
      check();
    }
    Entry entry = holds > 0 ? null : entries.poll();
    if (entry != null) {
      size -= entry.size();
    }
    return entry;
  }

  /** Keeps everything unread until a matching {@link #release}. */
  synchronized void hold() {
    holds++;
  }

  synchronized void release() {
    holds--;
    notifyAll();
  }

  /** Throws if the agent may not start a call. */
  synchronized void admit() {
    cutShort = false;
    check();
  }

  private void check() {
    if (ended != null) {
      throw new UsherException(ended.code(), ended.message(), endCause);
    }
    // A thread that slept through the whole takeover must still learn that its call was cut.
    if (fenced || cutShort) {
      String message = cutShort ? CUT_SHORT : FENCED;
      cutShort = false;
      throw new UsherException(ErrorCode.HUMAN_HAS_CONTROL, message);
    }
  }

  synchronized boolean isReadable() {
    return ended == null && !fenced && !entries.isEmpty();
  }

  /** Refuses the agent, drops unread news, and turns unread replies into errors. */
  synchronized void fence(boolean callCutShort) {
    fenced = true;
    cutShort = callCutShort;
    keep(
        entries.stream()
            .filter(entry -> entry.kind() == Kind.STATE || entry.kind() == Kind.REPLY)
            .map(entry -> entry.kind() == Kind.REPLY ? aborted(entry.message().get("id")) : entry)
            .toList());
    notifyAll();
  }

  /** The reply to a call that the fence cut short. */
  static Entry aborted(JsonElement id) {
    JsonObject error = Router.error("Error", ErrorCode.HUMAN_HAS_CONTROL + ": " + CUT_SHORT);
    return new Entry(Json.object("id", id, "error", error), Kind.REPLY, 0, false);
  }

  synchronized void unfence() {
    fenced = false;
  }

  synchronized void end(ErrorCode code, String message, @Nullable Throwable cause) {
    endCause = cause;
    ended = new Refusal(code, message);
    keep(List.of());
    notifyAll();
  }

  private void keep(List<Entry> kept) {
    entries.clear();
    entries.addAll(kept);
    size = kept.stream().mapToLong(Entry::size).sum();
  }
}
