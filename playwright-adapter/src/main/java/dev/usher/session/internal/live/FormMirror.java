package dev.usher.session.internal.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonObject;
import dev.usher.Registration;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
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
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The fields of a tab, across its frames, for a person to fill with their own device's inputs. */
final class FormMirror {
  private static final int MAX_FIELDS = 200;

  /** A child frame's fields, and how many of its parent's come before them. */
  private record Inset(int after, ViewUpdate.Form form) {
    List<ViewUpdate.Field> fields() {
      return form.fields();
    }
  }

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
  CompletableFuture<ViewUpdate.Form> read(PageHandle page) {
    return read(page.mainFrame(), 0, 0)
        .thenApply(
            form -> {
              List<ViewUpdate.Field> kept = form.fields().stream().limit(MAX_FIELDS).toList();
              lastRead = kept;
              return new ViewUpdate.Form(kept, form.grips(), form.wide());
            });
  }

  private CompletableFuture<ViewUpdate.Form> read(FrameHandle frame, double left, double top) {
    return documentOf(frame)
        .thenCompose(
            document ->
                document
                    .read(left, top)
                    .thenCompose(
                        own -> {
                          List<CompletableFuture<Inset>> insets =
                              childrenOf(frame)
                                  .map(child -> inset(document, child, left, top))
                                  .toList();
                          return Futures.all(insets)
                              .thenApply(
                                  done ->
                                      splice(
                                          own,
                                          insets.stream().map(CompletableFuture::join).toList()));
                        }));
  }

  private static Stream<FrameHandle> childrenOf(FrameHandle frame) {
    return frame.page().frames().stream()
        .filter(child -> child.parentFrame().equals(Optional.of(frame)))
        .filter(LiveFrames::hasDocument);
  }

  private CompletableFuture<ScriptHandle> elementOf(FrameHandle child) {
    return frameElements.compute(
        child,
        (unused, known) ->
            known == null || known.isCompletedExceptionally() ? child.frameElement() : known);
  }

  private CompletableFuture<Inset> inset(
      FrameForm parent, FrameHandle child, double left, double top) {
    Inset nothing = new Inset(0, ViewUpdate.Form.NONE);
    return elementOf(child)
        .thenCompose(element -> parent.ask("place", element))
        .thenCompose(
            json ->
                json instanceof JsonObject place
                    ? read(
                            child,
                            left + FrameForm.number(place, "x"),
                            top + FrameForm.number(place, "y"))
                        .thenApply(form -> new Inset((int) FrameForm.number(place, "after"), form))
                    : completedFuture(nothing))
        .exceptionally(failure -> nothing)
        .completeOnTimeout(nothing, LiveFrames.PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Frames between the same two fields follow each other as they are laid out. */
  private static ViewUpdate.Form splice(ViewUpdate.Form parent, List<Inset> insets) {
    List<ViewUpdate.Field> own = parent.fields();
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
    Stream<ViewUpdate.Form> forms =
        Stream.concat(Stream.of(parent), insets.stream().map(Inset::form));
    return new ViewUpdate.Form(
        all, forms.flatMap(form -> form.grips().stream()).toList(), parent.wide());
  }

  /** A field that the person has been shown. */
  Optional<ViewUpdate.Field> field(String id) {
    return lastRead.stream().filter(field -> field.id().equals(id)).findAny();
  }

  Optional<ViewUpdate.Field> focusedField(FrameHandle frame) {
    return LiveFrames.answer(
        documentOf(frame)
            .thenCompose(
                document ->
                    document
                        .ask("focusedField")
                        .thenApply(json -> document.field(json.getAsJsonObject(), 0, 0))));
  }

  /** The document that keys would go to. */
  CompletableFuture<FrameForm> focusedIn(PageHandle page) {
    return documentOf(page.mainFrame()).thenCompose(this::focusedUnder);
  }

  private CompletableFuture<FrameForm> focusedUnder(FrameForm document) {
    CompletableFuture<FrameForm> found = completedFuture(document);
    for (FrameHandle child : childrenOf(document.frame()).toList()) {
      CompletableFuture<FrameForm> otherwise = found;
      found =
          elementOf(child)
              .thenCompose(element -> document.ask("hasFocus", element))
              .handle((answer, failure) -> failure == null && answer.getAsBoolean())
              .thenCompose(
                  focused ->
                      focused ? documentOf(child).thenCompose(this::focusedUnder) : otherwise);
    }
    return found;
  }

  /** Empty if the field's document has gone, so that a value never reaches the next one. */
  Optional<FrameForm> documentOf(ViewUpdate.Field field) {
    return documents.values().stream()
        .filter(document -> document.isDone() && !document.isCompletedExceptionally())
        .map(CompletableFuture::join)
        .filter(document -> document.owns(field))
        .findAny();
  }

  /** Hands over what the secret fields of each frame in every tab hold, as the frame answers. */
  CompletableFuture<?> forEachDocument(
      BiFunction<FrameHandle, List<Secret>, CompletableFuture<?>> action) {
    return Futures.all(
        LiveFrames.withDocuments(control)
            .map(
                frame ->
                    documentOf(frame)
                        .thenCompose(FrameForm::secrets)
                        .thenCompose(values -> action.apply(frame, values)))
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
