package dev.usher.session.internal.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.usher.Registration;
import dev.usher.internal.Resources;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.ContextHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Puts {@code hooks.page.js} and {@code clipboard.page.js} in every document for the length of a
 * takeover, and hears from them.
 */
final class PageHooks {
  private static final String HOOKS = Resources.text(PageHooks.class, "hooks.page.js");
  private static final String CLIPBOARD = Resources.text(PageHooks.class, "clipboard.page.js");

  private final BrowserHandle control;
  private final Consumer<FrameHandle> onPicker;
  private final Consumer<String> onCopied;
  private final Runnable onPasskey;
  private final String name = "__" + UUID.randomUUID().toString().replace("-", "");
  private final List<CompletableFuture<Registration>> installed = new ArrayList<>();
  private CompletableFuture<?> installing = completedFuture(null);

  PageHooks(
      BrowserHandle control,
      Consumer<FrameHandle> onPicker,
      Consumer<String> onCopied,
      Runnable onPasskey) {
    this.control = control;
    this.onPicker = onPicker;
    this.onCopied = onCopied;
    this.onPasskey = onPasskey;
  }

  CompletableFuture<?> install() {
    for (ContextHandle context : control.contexts()) {
      installed.add(context.bind(name, this::hear));
      installed.add(context.addInitScript(HOOKS, step("load")));
      installed.add(context.addInitScript(CLIPBOARD, step("load")));
    }
    installing = Futures.all(installed).thenCompose(ready -> inEveryFrame(this::join));
    return installing;
  }

  private CompletableFuture<?> join(FrameHandle frame) {
    return frame
        .evaluate(HOOKS, step("join"))
        .thenCompose(hooked -> frame.evaluate(CLIPBOARD, step("join")));
  }

  /** Does a {@code copy} or a {@code cut} of what is selected in a frame. */
  CompletableFuture<?> copy(FrameHandle frame, String kind) {
    return frame.evaluate(CLIPBOARD, step(kind));
  }

  /** Any script in the page can call the binding, so a call is only a hint to go and look. */
  private void hear(ContextHandle.BindingCall call) {
    List<JsonElement> words = call.arguments();
    if (words.equals(List.of(Json.of("picker")))) {
      call.frame().ifPresent(onPicker);
    } else if (words.size() == 2 && words.get(1) instanceof JsonPrimitive copied) {
      onCopied.accept(copied.getAsString());
    } else {
      onPasskey.run();
    }
  }

  /** A dialog may still be holding up the installation, in which case this follows it. */
  CompletableFuture<?> remove() {
    installed.forEach(registration -> Futures.ignore(registration.thenAccept(Registration::close)));
    return installing
        .handle((done, failure) -> step("leave"))
        .thenCompose(leave -> inEveryFrame(frame -> frame.evaluate(HOOKS, leave)));
  }

  private CompletableFuture<Void> inEveryFrame(Function<FrameHandle, CompletableFuture<?>> action) {
    return Futures.all(LiveFrames.withDocuments(control).map(action).toList());
  }

  private JsonObject step(String step) {
    return Json.object("name", name, "step", step);
  }
}
