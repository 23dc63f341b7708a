package dev.usher.session.internal.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonObject;
import dev.usher.Registration;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.Futures;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.session.internal.protocol.ScriptHandle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The fields of a tab, across its frames, for a person to fill with their own device's inputs. */
final class FormMirror {
  private static final int MAX_FIELDS = 200;

  /** A child frame's fields, and how many of its parent's come before them. */
  private record Inset(int after, List<ViewUpdate.Field> fields) {}

  private final BrowserHandle control;
  private final Map<FrameHandle, CompletableFuture<FrameForm>> documents =
      new ConcurrentHashMap<>();
  private final Map<FrameHandle, CompletableFuture<ScriptHandle>> frameElements =
      new ConcurrentHashMap<>();
  private final Registration navigations;
  private volatile List<ViewUpdate.Field> lastRead = List.of();

  FormMirror(BrowserHandle control) {
    this.control = control;
    this.navigations =
        control.onNavigation(
            move -> {
              if (move.newDocument()) {
                documents.remove(move.frame());
              }
            });
  }

  private CompletableFuture<FrameForm> documentOf(FrameHandle frame) {
    return documents.compute(
        frame,
        (unused, known) ->
            known == null || known.isCompletedExceptionally() ? FrameForm.open(frame) : known);
  }

  /** The visible fields in page order. A frame that does not answer is left out. */
  CompletableFuture<List<ViewUpdate.Field>> read(PageHandle page) {
    return read(page.mainFrame(), page.frames(), 0, 0)
        .thenApply(
            fields -> {
              List<ViewUpdate.Field> kept = fields.stream().limit(MAX_FIELDS).toList();
              lastRead = kept;
              return kept;
            });
  }

  private CompletableFuture<List<ViewUpdate.Field>> read(
      FrameHandle frame, List<FrameHandle> frames, double left, double top) {
    return documentOf(frame)
        .thenCompose(
            document ->
                document
                    .ask("fields")
                    .thenCompose(
                        json -> {
                          List<ViewUpdate.Field> own =
                              json.getAsJsonArray().asList().stream()
                                  .map(field -> document.field(field.getAsJsonObject(), left, top))
                                  .toList();
                          List<CompletableFuture<Inset>> insets =
                              frames.stream()
                                  .filter(
                                      child ->
                                          child.parentFrame().equals(Optional.of(frame))
                                              && LiveFrames.hasDocument(child))
                                  .map(child -> inset(document, child, frames, left, top))
                                  .toList();
                          return Futures.all(insets)
                              .thenApply(
                                  done ->
                                      splice(
                                          own,
                                          insets.stream().map(CompletableFuture::join).toList()));
                        }));
  }

  private CompletableFuture<Inset> inset(
      FrameForm parent, FrameHandle child, List<FrameHandle> frames, double left, double top) {
    Inset nothing = new Inset(0, List.of());
    return frameElements
        .compute(
            child,
            (unused, known) ->
                known == null || known.isCompletedExceptionally() ? child.frameElement() : known)
        .thenCompose(element -> parent.ask("place", element))
        .thenCompose(
            json ->
                json instanceof JsonObject place
                    ? read(
                            child,
                            frames,
                            left + FrameForm.number(place, "x"),
                            top + FrameForm.number(place, "y"))
                        .thenApply(
                            fields -> new Inset((int) FrameForm.number(place, "after"), fields))
                    : completedFuture(nothing))
        .exceptionally(failure -> nothing)
        .completeOnTimeout(nothing, LiveFrames.PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Frames between the same two fields follow each other as they are laid out. */
  private static List<ViewUpdate.Field> splice(List<ViewUpdate.Field> own, List<Inset> insets) {
    List<ViewUpdate.Field> all = new ArrayList<>(own);
    insets.stream()
        .filter(inset -> !inset.fields().isEmpty())
        .sorted(
            Comparator.comparingInt(Inset::after)
                .thenComparingDouble(inset -> inset.fields().get(0).box().y())
                .thenComparingDouble(inset -> inset.fields().get(0).box().x())
                .reversed())
        .forEach(
            inset -> all.addAll(Math.max(0, Math.min(inset.after(), own.size())), inset.fields()));
    return all;
  }

  /** A field that the person has been shown. */
  Optional<ViewUpdate.Field> field(String id) {
    return lastRead.stream().filter(field -> field.id().equals(id)).findAny();
  }

  Optional<ViewUpdate.Field> focusedSelect(FrameHandle frame) {
    return LiveFrames.answer(
        documentOf(frame)
            .thenCompose(
                document ->
                    document
                        .ask("focusedSelect")
                        .thenApply(json -> document.field(json.getAsJsonObject(), 0, 0))));
  }

  /** Does nothing if the field's document has gone, so a value never reaches the next one. */
  CompletableFuture<?> fill(ViewUpdate.Field field, Secret value) {
    return documents.values().stream()
        .filter(document -> document.isDone() && !document.isCompletedExceptionally())
        .map(CompletableFuture::join)
        .filter(document -> document.owns(field))
        .findAny()
        .<CompletableFuture<?>>map(document -> document.fill(field, value))
        .orElse(completedFuture(null));
  }

  /** Hands over what every secret field in every tab holds, as each frame answers. */
  CompletableFuture<?> forEachSecret(Consumer<Secret> action) {
    return Futures.all(
        LiveFrames.withDocuments(control)
            .map(
                frame ->
                    documentOf(frame)
                        .thenCompose(FrameForm::secrets)
                        .thenAccept(values -> values.forEach(action)))
            .toList());
  }

  void close() {
    navigations.close();
    documents.values().forEach(document -> Futures.ignore(document.thenAccept(FrameForm::close)));
    frameElements
        .values()
        .forEach(element -> Futures.ignore(element.thenAccept(ScriptHandle::dispose)));
  }
}
