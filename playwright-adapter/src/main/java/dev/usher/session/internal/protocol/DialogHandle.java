package dev.usher.session.internal.protocol;

import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** An {@code alert}, {@code confirm}, {@code prompt} or {@code beforeunload} dialog. */
public final class DialogHandle extends Handle {
  DialogHandle(ControlChannel control, RemoteObject remote) {
    super(control, remote);
  }

  public String type() {
    return text("type");
  }

  public String message() {
    return text("message");
  }

  public String defaultValue() {
    return text("defaultValue");
  }

  /** Empty for a popup that opened it before it was a tab. */
  public Optional<PageHandle> page() {
    return remote.findRef("page").map(page -> new PageHandle(control, page));
  }

  public CompletableFuture<Void> accept(String promptText) {
    return run("accept", Json.object("promptText", promptText));
  }

  public CompletableFuture<Void> dismiss() {
    return run("dismiss", Json.object());
  }
}
