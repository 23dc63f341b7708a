package dev.usher.session.internal.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonObject;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Message;
import dev.usher.session.internal.driver.router.PageValues;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The browser's own interface, which no picture shows: dialogs, lists of options and file choosers.
 */
final class Prompts {
  /** An open list or file chooser. A list has a field, and a chooser has an element. */
  private record Picker(
      String id,
      ViewUpdate.Prompt prompt,
      RemoteObject frame,
      ViewUpdate.@Nullable Field field,
      @Nullable RemoteObject element) {}

  private final ControlChannel control;
  private final FormMirror form;
  private final AtomicInteger count = new AtomicInteger();
  private final AtomicReference<@Nullable Picker> picker = new AtomicReference<>();

  Prompts(ControlChannel control, FormMirror form) {
    this.control = control;
    this.form = form;
  }

  /**
   * What to show over a tab. A dialog comes first, since nothing else works until it is answered.
   */
  ViewUpdate.Prompt over(RemoteObject page) {
    for (RemoteObject dialog : control.openDialogs()) {
      // A popup can open one before it is a tab.
      if (dialog.findRef("page").orElse(page).equals(page)) {
        JsonObject about = dialog.initializer();
        return new ViewUpdate.Dialog(
            dialog.guid(),
            Json.text(about, "type"),
            Json.text(about, "message"),
            Json.text(about, "defaultValue"));
      }
    }
    Picker open = picker.get();
    return open != null && control.frames(page).contains(open.frame())
        ? open.prompt()
        : new ViewUpdate.NoPrompt();
  }

  void selectOpened(RemoteObject frame) {
    form.focusedSelect(frame)
        .ifPresent(
            field -> {
              String id = "list-" + count.incrementAndGet();
              picker.set(
                  new Picker(
                      id,
                      new ViewUpdate.Choice(id, field.label(), field.options()),
                      frame,
                      field,
                      null));
            });
  }

  void fileChooserOpened(Message event) {
    RemoteObject element = event.object("element");
    String id = "files-" + count.incrementAndGet();
    String accept =
        LiveFrames.answer(element.call("getAttribute", Json.object("name", "accept")))
            .map(result -> Json.text(result.json(), "value"))
            .orElse("");
    RemoteObject frame =
        LiveFrames.answer(element.call("ownerFrame", new JsonObject()))
            .flatMap(result -> result.find("frame"))
            .orElse(element.parent());
    picker.set(
        new Picker(
            id,
            new ViewUpdate.FileChooser(id, Json.flag(event.json(), "isMultiple"), accept),
            frame,
            null,
            element));
  }

  /** A file must not go to a document that did not ask for it. */
  void navigated(RemoteObject frame) {
    picker.updateAndGet(open -> open != null && open.frame().equals(frame) ? null : open);
  }

  CompletableFuture<?> answer(Input.Answer answer) {
    for (RemoteObject dialog : control.openDialogs()) {
      if (dialog.guid().equals(answer.id())) {
        return answer.accept()
            ? dialog.call("accept", Json.object("promptText", answer.text().reveal()))
            : dialog.call("dismiss", new JsonObject());
      }
    }
    return completedFuture(null);
  }

  CompletableFuture<?> choose(Input.Choose choice) {
    ViewUpdate.Field field = take(choice.id()).map(Picker::field).orElse(null);
    return field == null || choice.index() < 0
        ? completedFuture(null)
        : form.fill(field, Secret.of(String.valueOf(choice.index())));
  }

  CompletableFuture<?> upload(Input.Upload upload) {
    RemoteObject element = take(upload.id()).map(Picker::element).orElse(null);
    if (element == null) {
      return completedFuture(null);
    }
    if (upload.files().isEmpty()) {
      return cancel(element);
    }
    List<JsonObject> payloads = upload.files().stream().map(Prompts::payload).toList();
    return element.call("setInputFiles", Json.object("payloads", payloads), LiveFrames.PATIENCE);
  }

  private static JsonObject payload(Input.File file) {
    String content =
        UTF_8.decode(Base64.getEncoder().encode(file.content().duplicate())).toString();
    return Json.object("name", file.name(), "mimeType", file.mimeType(), "buffer", content);
  }

  /** Closes a list or chooser unanswered, as a click elsewhere does. */
  void dismissPicker() {
    Optional.ofNullable(picker.getAndSet(null))
        .map(Picker::element)
        .ifPresent(element -> Futures.ignore(cancel(element)));
  }

  private static CompletableFuture<Message> cancel(RemoteObject element) {
    JsonObject init = PageValues.argument(new JsonObject());
    return element.call("dispatchEvent", Json.object("type", "cancel", "eventInit", init));
  }

  private Optional<Picker> take(String id) {
    Picker open = picker.get();
    return open != null && open.id().equals(id) && picker.compareAndSet(open, null)
        ? Optional.of(open)
        : Optional.empty();
  }
}
