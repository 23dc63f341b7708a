package dev.usher.session.internal.record;

import static dev.usher.session.internal.driver.router.Json.text;

import dev.usher.secret.internal.Redactor;
import dev.usher.secret.internal.SecretNames;
import dev.usher.session.ConsoleEntry;
import dev.usher.session.DialogEntry;
import dev.usher.session.NetworkEntry;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.DialogHandle;
import dev.usher.session.internal.protocol.RequestHandle;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A session's console, network and dialog logs. They outlive its contexts. Entries are redacted as
 * they are read, so a secret that is learnt late is missing from earlier lines too.
 */
public final class SessionLogs {
  private static final int MAX_TEXT = 4_000;
  private static final int MAX_SCANNED = 64_000;

  private record Line(Instant time, String level, String text) implements ConsoleEntry {}

  private record Dialog(Instant time, String type, String message, String answer)
      implements DialogEntry {}

  private record Exchange(
      Instant time,
      String method,
      String url,
      String resourceType,
      OptionalInt status,
      Optional<String> failure)
      implements NetworkEntry {
    Exchange with(String url, OptionalInt status, Optional<String> failure) {
      return new Exchange(time, method, url, resourceType, status, failure);
    }
  }

  private final BoundedLog<Line> console;
  private final BoundedLog<Exchange> network;
  private final BoundedLog<Dialog> dialogs;
  private final boolean enabled;
  private final Redactor redactor;
  private final Clock clock;

  public SessionLogs(int size, Redactor redactor, Clock clock) {
    console = new BoundedLog<>(size);
    network = new BoundedLog<>(size);
    dialogs = new BoundedLog<>(size);
    enabled = size > 0;
    this.redactor = redactor;
    this.clock = clock;
  }

  /** Records a context's events. The library keeps back those of a person's time on the page. */
  public void follow(BrowserHandle control) {
    if (!enabled) {
      return;
    }
    control.onConsole(this::log);
    control.onPageError(this::log);
    control.onAgentsDialog(this::dialogOpened);
    control.onRequest(this::sent);
    control.onResponse(this::answered);
    control.onRequestFailed(this::failed);
  }

  private void dialogOpened(DialogHandle dialog) {
    String message = cut(dialog.message());
    dialogs.add(dialog.id(), new Dialog(clock.instant(), dialog.type(), message, "listener"));
  }

  public void dialogAnswered(DialogHandle dialog, String answer) {
    dialogs.amend(dialog.id(), d -> new Dialog(d.time, d.type, d.message, answer));
  }

  public List<ConsoleEntry> console() {
    return console.entries().stream()
        .<ConsoleEntry>map(line -> new Line(line.time, line.level, redactor.text(line.text)))
        .toList();
  }

  public List<NetworkEntry> network() {
    return network.entries().stream()
        .<NetworkEntry>map(e -> e.with(redactor.text(e.url), e.status, e.failure))
        .toList();
  }

  public List<DialogEntry> dialogs() {
    return dialogs.entries().stream()
        .<DialogEntry>map(d -> new Dialog(d.time, d.type, redactor.text(d.message), d.answer))
        .toList();
  }

  private void log(BrowserHandle.ConsoleLine line) {
    console.add(new Object(), new Line(clock.instant(), line.level(), cut(line.text())));
  }

  private void sent(RequestHandle request) {
    request.forEachHeader(
        (name, value) -> {
          if (SecretNames.isSecret(name)) {
            redactor.learn(name, value);
          }
        });
    Exchange start =
        new Exchange(
            clock.instant(),
            request.method(),
            cut(request.url()),
            request.resourceType(),
            OptionalInt.empty(),
            Optional.empty());
    network.add(request.id(), start);
  }

  private void answered(RequestHandle request, int status) {
    network.amend(request.id(), e -> e.with(e.url, OptionalInt.of(status), e.failure));
  }

  private void failed(RequestHandle request, String reason) {
    network.amend(request.id(), e -> e.with(e.url, e.status, Optional.of(reason)));
  }

  /** Redacts before it cuts, since half a secret would not be recognised later. */
  private String cut(String text) {
    if (text.length() <= MAX_TEXT) {
      return text;
    }
    String clean = redactor.text(text.substring(0, Math.min(text.length(), MAX_SCANNED)));
    return clean.length() <= MAX_TEXT ? clean : clean.substring(0, MAX_TEXT - 1) + "…";
  }
}
