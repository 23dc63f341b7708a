package dev.usher.session.internal.live;

import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.DialogHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.session.internal.protocol.ScriptHandle;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The browser's own interface, which no picture shows: dialogs, lists of options, calendars, file
 * choosers and the browser's questions. Besides dialogs, one is open at a time.
 */
final class Prompts {
  /** An answer is handled on the input thread, so later input waits for it. */
  private record Question(
      String id,
      Object subject,
      ViewUpdate.Prompt prompt,
      FrameHandle frame,
      Consumer<Input> onAnswer,
      Runnable onDismissed) {}

  private static final Set<String> PICKED =
      Set.of("date", "time", "datetime-local", "month", "week", "color");

  private final BrowserHandle control;
  private final FormMirror form;
  private final Pacing pacing;
  private final Consumer<String> announce;
  private final AtomicInteger count = new AtomicInteger();
  private final AtomicReference<@Nullable Question> question = new AtomicReference<>();

  Prompts(BrowserHandle control, FormMirror form, Pacing pacing, Consumer<String> announce) {
    this.control = control;
    this.form = form;
    this.pacing = pacing;
    this.announce = announce;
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
    Question open = question.get();
    return open != null && page.frames().contains(open.frame())
        ? open.prompt()
        : new ViewUpdate.NoPrompt();
  }

  /**
   * Opens a prompt, which is made from its id, until it is answered or its frame moves on. One that
   * is open on an equal subject stays instead, since the person may have begun to answer it.
   */
  void ask(
      FrameHandle frame,
      Object subject,
      Function<String, ViewUpdate.Prompt> prompt,
      Consumer<Input> onAnswer) {
    ask(frame, subject, prompt, onAnswer, () -> {});
  }

  private void ask(
      FrameHandle frame,
      Object subject,
      Function<String, ViewUpdate.Prompt> prompt,
      Consumer<Input> onAnswer,
      Runnable onDismissed) {
    String id = "prompt-" + count.incrementAndGet();
    Question next = new Question(id, subject, prompt.apply(id), frame, onAnswer, onDismissed);
    question.updateAndGet(
        open ->
            open != null && open.frame().equals(frame) && open.subject().equals(subject)
                ? open
                : next);
  }

  /** Opens the list or calendar of the field that has the focus. */
  void pickerOpened(FrameHandle frame) {
    ViewUpdate.Field field = form.focusedField(frame).orElse(null);
    if (field == null) {
      return;
    }
    if (field.type().equals("select")) {
      ask(
          frame,
          List.of(field.id(), field.options()),
          id -> new ViewUpdate.Choice(id, field.label(), field.options()),
          answer -> {
            if (answer instanceof Input.Choose choice && choice.index() >= 0) {
              set(field, Secret.of(String.valueOf(choice.index())));
            }
          });
    } else if (PICKED.contains(field.type())) {
      ask(
          frame,
          field.id(),
          id -> new ViewUpdate.Picker(id, field),
          answer -> {
            if (answer instanceof Input.Answer given && given.accept()) {
              set(field, given.text());
            }
          });
    }
  }

  private void set(ViewUpdate.Field field, Secret value) {
    Optional<CompletableFuture<?>> set =
        form.documentOf(field).map(document -> document.set(field, value));
    set.ifPresent(pacing::settle);
    if (set.map(CompletableFuture::isCompletedExceptionally).orElse(true)) {
      announce.accept("The page did not take that choice.");
    }
  }

  void fileChooserOpened(BrowserHandle.FileChooser chooser) {
    ScriptHandle element = chooser.input();
    String accept = LiveFrames.answer(element.attribute("accept")).orElse("");
    FrameHandle frame =
        LiveFrames.answer(element.ownerFrame()).flatMap(owner -> owner).orElse(element.frame());
    ask(
        frame,
        element,
        id -> new ViewUpdate.FileChooser(id, chooser.multiple(), accept),
        answer -> {
          if (answer instanceof Input.Upload upload && !upload.files().isEmpty()) {
            upload(element, upload.files());
          } else {
            pacing.settle(element.dispatchEvent("cancel"));
          }
        },
        () -> Futures.ignore(element.dispatchEvent("cancel")));
  }

  /** It is waited for even in a hurry: the press that follows may send the form. */
  private void upload(ScriptHandle element, List<Input.File> files) {
    CompletableFuture<Void> set =
        element.setInputFiles(
            files.stream()
                .map(
                    file ->
                        new ScriptHandle.InputFile(file.name(), file.mimeType(), file.content()))
                .toList(),
            Pacing.LIMIT);
    pacing.finish(set);
    if (set.isCompletedExceptionally()) {
      announce.accept("The page did not take the file. Choose it again.");
    }
  }

  /** A file must not go to a document that did not ask for it. */
  void navigated(FrameHandle frame) {
    question.updateAndGet(open -> open != null && open.frame().equals(frame) ? null : open);
  }

  /** Passes on an answer, and says whether its prompt was still open. */
  boolean answer(String id, Input answer) {
    for (DialogHandle dialog : control.openDialogs()) {
      if (dialog.id().equals(id) && answer instanceof Input.Answer given) {
        LiveFrames.answer(given.accept() ? dialog.accept(given.text().reveal()) : dialog.dismiss());
        return true;
      }
    }
    Question open = question.get();
    if (open == null || !open.id().equals(id) || !question.compareAndSet(open, null)) {
      return false;
    }
    open.onAnswer().accept(answer);
    return true;
  }

  /** Closes the open prompt unanswered, as a click elsewhere does. */
  void dismiss() {
    Optional.ofNullable(question.getAndSet(null)).ifPresent(open -> open.onDismissed().run());
  }
}
