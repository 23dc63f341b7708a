package dev.usher.session.internal.live;

import com.google.gson.JsonElement;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.PageHandle;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/**
 * Gets a person's text into a page with the events that the page expects. A code in six boxes, for
 * one, moves on at each key and has its own handler for a paste.
 */
final class Typist {
  /** Text that could have come key by key. Anything else is inserted whole, as a keyboard's is. */
  private static final Pattern KEYED = Pattern.compile("[\\x20-\\x7e\\xa0-\\x{1fff}]{1,100}");

  private static final Set<String> TYPED =
      Set.of("text", "password", "email", "tel", "url", "search", "number");

  private final PersonInput input;
  private final FormMirror form;
  private final Scenes scenes;
  private final Pacing pacing;

  Typist(PersonInput input, FormMirror form, Scenes scenes, Pacing pacing) {
    this.input = input;
    this.form = form;
    this.scenes = scenes;
    this.pacing = pacing;
  }

  /** Types where the focus is, and says whether the page stayed for all of it. */
  boolean type(PageHandle page, Secret text) {
    return type(page, text, () -> true);
  }

  private boolean type(PageHandle page, Secret text, BooleanSupplier stillThere) {
    if (!KEYED.matcher(text.reveal()).matches()) {
      pacing.settle(input.insert(page, text));
      return true;
    }
    String scene = scenes.current();
    for (char character : text.reveal().toCharArray()) {
      if (!scenes.current().equals(scene) || !stillThere.getAsBoolean()) {
        return false;
      }
      for (Input.Action action : new Input.Action[] {Input.Action.DOWN, Input.Action.UP}) {
        pacing.settle(
            input.perform(page, new Input.Key(action, String.valueOf(character), "", 0, 0)));
      }
    }
    return true;
  }

  /** Pastes without the browser's clipboard, and says whether the page stayed for it. */
  boolean paste(PageHandle page, Secret text) {
    String scene = scenes.current();
    CompletableFuture<JsonElement> offered =
        form.focusedIn(page).thenCompose(document -> document.ask("offerPaste", text.reveal()));
    Optional<JsonElement> taken = pacing.settle(offered);
    if (taken.equals(Optional.of(Json.of(true)))) {
      return true;
    }
    if (taken.isEmpty() || !scenes.current().equals(scene)) {
      return false;
    }
    pacing.settle(input.insert(page, text));
    return true;
  }

  /** Replaces a field's value, and says whether the page took it. */
  boolean fill(PageHandle page, ViewUpdate.Field field, Secret value) {
    FrameForm document = form.documentOf(field).orElse(null);
    if (document == null) {
      return false;
    }
    if (!TYPED.contains(field.type()) || !KEYED.matcher(value.reveal()).matches()) {
      CompletableFuture<?> set = document.set(field, value);
      pacing.settle(set);
      return !set.isCompletedExceptionally();
    }
    // A page that has moved on by the end has taken it, as one does with the last digit of a code.
    return pacing.settle(document.select(field)).orElse(false)
        && type(page, value, () -> form.documentOf(field).isPresent())
        && pacing.settle(document.took(field, value)).orElse(true);
  }
}
