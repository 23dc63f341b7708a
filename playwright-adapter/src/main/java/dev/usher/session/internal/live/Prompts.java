package dev.usher.session.internal.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.Futures;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.DialogHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.session.internal.protocol.ScriptHandle;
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
      FrameHandle frame,
      ViewUpdate.@Nullable Field field,
      @Nullable ScriptHandle element) {}

  private final BrowserHandle control;
  private final FormMirror form;
  private final AtomicInteger count = new AtomicInteger();
  private final AtomicReference<@Nullable Picker> picker = new AtomicReference<>();

  Prompts(BrowserHandle control, FormMirror form) {
    this.control = control;
    this.form = form;
  }

  /**
   * What to show over a tab. A dialog comes first, since nothing else works until it is answered.
   */
  ViewUpdate.Prompt over(PageHandle page) {
    for (DialogHandle dialog : control.openDialogs()) {
      // A popup can open one before it is a tab.
      if (dialog.page().orElse(page).equals(page)) {
        return new ViewUpdate.Dialog(
            dialog.id(), dialog.type(), dialog.message(), dialog.defaultValue());
      }
    }
    Picker open = picker.get();
    return open != null && page.frames().contains(open.frame())
        ? open.prompt()
        : new ViewUpdate.NoPrompt();
  }

  void selectOpened(FrameHandle frame) {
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

  void fileChooserOpened(BrowserHandle.FileChooser chooser) {
    ScriptHandle element = chooser.input();
    String id = "files-" + count.incrementAndGet();
    String accept = LiveFrames.answer(element.attribute("accept")).orElse("");
    FrameHandle frame =
        LiveFrames.answer(element.ownerFrame()).flatMap(owner -> owner).orElse(element.frame());
    picker.set(
        new Picker(
            id, new ViewUpdate.FileChooser(id, chooser.multiple(), accept), frame, null, element));
  }

  /** A file must not go to a document that did not ask for it. */
  void navigated(FrameHandle frame) {
    picker.updateAndGet(open -> open != null && open.frame().equals(frame) ? null : open);
  }

  CompletableFuture<?> answer(Input.Answer answer) {
    for (DialogHandle dialog : control.openDialogs()) {
      if (dialog.id().equals(answer.id())) {
        return answer.accept() ? dialog.accept(answer.text().reveal()) : dialog.dismiss();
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
    ScriptHandle element = take(upload.id()).map(Picker::element).orElse(null);
    if (element == null) {
      return completedFuture(null);
    }
    if (upload.files().isEmpty()) {
      return element.dispatchEvent("cancel");
    }
    return element.setInputFiles(
        upload.files().stream()
            .map(file -> new ScriptHandle.InputFile(file.name(), file.mimeType(), file.content()))
            .toList(),
        LiveFrames.PATIENCE);
  }

  /** Closes a list or chooser unanswered, as a click elsewhere does. */
  void dismissPicker() {
    Optional.ofNullable(picker.getAndSet(null))
        .map(Picker::element)
        .ifPresent(element -> Futures.ignore(element.dispatchEvent("cancel")));
  }

  private Optional<Picker> take(String id) {
    Picker open = picker.get();
    return open != null && open.id().equals(id) && picker.compareAndSet(open, null)
        ? Optional.of(open)
        : Optional.empty();
  }
}
