package dev.usher.session.internal.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonObject;
import dev.usher.Registration;
import dev.usher.internal.Resources;
import dev.usher.session.internal.driver.router.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.ContextHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Puts {@code hooks.page.js} in every document for the length of a takeover, and hears from it. */
final class PageHooks {
  private static final String HOOKS = Resources.text(PageHooks.class, "hooks.page.js");

  private final BrowserHandle control;
  private final Consumer<FrameHandle> onSelect;
  private final Runnable onPasskey;
  private final String name = "__" + UUID.randomUUID().toString().replace("-", "");
  private final List<CompletableFuture<Registration>> installed = new ArrayList<>();
  private CompletableFuture<?> installing = completedFuture(null);

  PageHooks(BrowserHandle control, Consumer<FrameHandle> onSelect, Runnable onPasskey) {
    this.control = control;
    this.onSelect = onSelect;
    this.onPasskey = onPasskey;
  }

  CompletableFuture<?> install() {
    for (ContextHandle context : control.contexts()) {
      installed.add(context.bind(name, this::hear));
      installed.add(context.addInitScript(HOOKS, step("load")));
    }
    installing = Futures.all(installed).thenCompose(ready -> inEveryFrame("join"));
    return installing;
  }

  /** Any script in the page can call the binding, so a call is only a hint to go and look. */
  private void hear(ContextHandle.BindingCall call) {
    if (call.arguments().contains(Json.of("select"))) {
      call.frame().ifPresent(onSelect);
    } else {
      onPasskey.run();
    }
  }

  /** A dialog may still be holding up the installation, in which case this follows it. */
  CompletableFuture<?> remove() {
    installed.forEach(registration -> Futures.ignore(registration.thenAccept(Registration::close)));
    return installing.handle((done, failure) -> "leave").thenCompose(this::inEveryFrame);
  }

  private CompletableFuture<Void> inEveryFrame(String step) {
    return Futures.all(
        LiveFrames.withDocuments(control).map(frame -> frame.evaluate(HOOKS, step(step))).toList());
  }

  private JsonObject step(String step) {
    return Json.object("name", name, "step", step);
  }
}
