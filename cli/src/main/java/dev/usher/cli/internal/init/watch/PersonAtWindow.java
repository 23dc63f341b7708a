package dev.usher.cli.internal.init.watch;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.init.recording.TypedValues;
import dev.usher.form.internal.Landmarks;
import dev.usher.secret.Secret;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import okhttp3.HttpUrl;

/** A person logs in, and Usher notes what they type so that it can tell it from the rest. */
public final class PersonAtWindow implements Visitor {
  private static final String BINDING = "usherTyped";
  private static final Duration PATIENCE = Duration.ofMinutes(30);

  private final Supplier<Future<?>> ask;
  private final Map<String, Entry> fields = new LinkedHashMap<>();

  private record Entry(boolean masked, Secret value) {}

  /**
   * @param ask tells the person to begin; its future ends when they say that they have finished
   */
  public PersonAtWindow(Supplier<Future<?>> ask) {
    this.ask = ask;
  }

  @Override
  public void prepare(WatchedTab tab) {
    fields.clear();
    tab.page
        .context()
        .exposeFunction(
            BINDING,
            arguments -> {
              if (arguments.length == 3) {
                note(String.valueOf(arguments[0]), "password".equals(arguments[1]), arguments[2]);
              }
              return true;
            });
    tab.beforeEachPage(WatchedTab.script("typing"), BINDING);
  }

  @Override
  public Visit logIn(WatchedTab tab, HttpUrl url, Runnable look) {
    look.run();
    Future<?> finished = ask.get();
    if (!tab.awaits(PATIENCE, finished::isDone)) {
      throw new UsherException(ErrorCode.TIMED_OUT, "Nobody logged in within 30 minutes.");
    }
    return new Visit(typed(), Landmarks.NONE, Optional.empty());
  }

  /** A field stays a password's after its "show" button has made it a text field. */
  private void note(String field, boolean masked, Object value) {
    fields.merge(
        field,
        new Entry(masked, Secret.of(String.valueOf(value))),
        (before, now) -> new Entry(before.masked || now.masked, now.value));
  }

  private TypedValues typed() {
    String username = "";
    Secret password = null;
    Secret code = null;
    for (Entry entry : fields.values()) {
      String value = entry.value.reveal().strip();
      if (password != null && value.matches("\\d{6,8}")) {
        code = entry.value;
      } else if (password == null && entry.masked && !value.isEmpty()) {
        password = entry.value;
      } else if (!entry.masked && !value.isEmpty() && (password == null || username.isEmpty())) {
        username = value;
      }
    }
    return new TypedValues(username, password, code, Set.of());
  }
}
