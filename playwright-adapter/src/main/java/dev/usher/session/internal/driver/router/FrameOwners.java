package dev.usher.session.internal.driver.router;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.gson.JsonObject;
import dev.usher.session.internal.concurrent.Futures;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the context of a frame that the browser names by its DevTools id. A tab, a worker or a
 * frame in its own process is a target, whose context the browser knows. Any other frame is known
 * only to its page, which may be too busy to say.
 */
final class FrameOwners {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** After this long, the pages that are not concerned are asked whether the frame is theirs. */
  private static final Duration HEAD_START = Duration.ofMillis(50);

  private static final int REMEMBERED_FRAMES = 4096;

  private final Set<SessionConnection> links;

  /** The browser's own id for each context. */
  private final Map<RemoteObject, String> contextIds = new ConcurrentHashMap<>();

  /** A frame never changes its context. */
  private final Cache<String, RemoteObject> known =
      Caffeine.newBuilder()
          .maximumSize(REMEMBERED_FRAMES)
          .weakValues()
          .executor(Runnable::run)
          .build();

  FrameOwners(Set<SessionConnection> links) {
    this.links = links;
  }

  void forget(RemoteObject context) {
    contextIds.remove(context);
  }

  /**
   * The frame's context, which may be left out unless it is one of those concerned. It fails if
   * that cannot be told in time.
   */
  CompletableFuture<Optional<RemoteObject>> find(
      Cdp browser, String frameId, Set<RemoteObject> concerned) {
    RemoteObject remembered = known.getIfPresent(frameId);
    if (remembered != null || concerned.isEmpty()) {
      return completedFuture(Optional.ofNullable(remembered));
    }
    return contextIdOf(browser, Json.object("targetId", frameId))
        .exceptionally(notATarget -> "")
        .thenCompose(
            id ->
                id.isEmpty()
                    ? search(frameId, concerned)
                    : first(concerned, context -> hasId(context, id)))
        .orTimeout(PATIENCE.toMillis(), MILLISECONDS)
        .thenApply(
            owner -> {
              owner.ifPresent(context -> known.put(frameId, context));
              return owner;
            });
  }

  /**
   * A page that is stuck never says no, so the frame's own page is also given the chance to say
   * yes.
   */
  private CompletableFuture<Optional<RemoteObject>> search(
      String frameId, Set<RemoteObject> concerned) {
    CompletableFuture<Optional<RemoteObject>> found =
        first(concerned, context -> holdsFrame(context, frameId));
    CompletableFuture.delayedExecutor(HEAD_START.toMillis(), MILLISECONDS, Futures.CALLBACKS)
        .execute(
            () -> {
              if (!found.isDone()) {
                List<RemoteObject> others =
                    links.stream()
                        .flatMap(link -> link.control().contexts().stream())
                        .filter(context -> !concerned.contains(context))
                        .toList();
                Futures.ignore(
                    first(others, context -> holdsFrame(context, frameId))
                        .thenAccept(owner -> owner.ifPresent(unused -> found.complete(owner))));
              }
            });
    return found;
  }

  private Stream<CompletableFuture<Boolean>> hasId(RemoteObject context, String id) {
    String own = contextIds.get(context);
    if (own != null) {
      return Stream.of(completedFuture(own.equals(id)));
    }
    return inEachPage(
        context,
        (control, page) ->
            Stream.of(
                control
                    .cdp(page)
                    .thenCompose(cdp -> contextIdOf(cdp, Json.object()))
                    .thenApply(
                        learnt -> {
                          contextIds.put(context, learnt);
                          contextIds.keySet().removeIf(closed -> !closed.isAlive());
                          return learnt.equals(id);
                        })));
  }

  private static CompletableFuture<String> contextIdOf(Cdp cdp, JsonObject target) {
    return cdp.send("Target.getTargetInfo", target)
        .thenApply(result -> Json.text(Json.child(result, "targetInfo"), "browserContextId"));
  }

  /** Each process lists only its own frames. Attaching to a frame that shares one just fails. */
  private static Stream<CompletableFuture<Boolean>> holdsFrame(
      RemoteObject context, String frameId) {
    Function<Cdp, CompletableFuture<Boolean>> search =
        cdp ->
            cdp.send("Page.getFrameTree", Json.object())
                .thenApply(result -> holds(Json.child(result, "frameTree"), frameId));
    return inEachPage(
        context,
        (control, page) ->
            Stream.concat(
                Stream.of(control.cdp(page).thenCompose(search)),
                control.frames(page).stream()
                    .skip(1)
                    .map(
                        frame ->
                            control
                                .newCdp(frame)
                                .thenCompose(
                                    cdp ->
                                        search
                                            .apply(cdp)
                                            .whenComplete((found, failure) -> cdp.close())))));
  }

  private static boolean holds(JsonObject tree, String frameId) {
    return Json.text(Json.child(tree, "frame"), "id").equals(frameId)
        || Json.items(tree, "childFrames").stream()
            .anyMatch(child -> holds(child.getAsJsonObject(), frameId));
  }

  private static Stream<CompletableFuture<Boolean>> inEachPage(
      RemoteObject context,
      BiFunction<ControlChannel, RemoteObject, Stream<CompletableFuture<Boolean>>> ask) {
    synchronized (context.router.lock) {
      SessionConnection link = context.owner;
      return link == null
          ? Stream.empty()
          : List.copyOf(context.members).stream().flatMap(page -> ask.apply(link.control(), page));
    }
  }

  /**
   * The first context with a true answer. A page that closed instead of answering counts as false.
   */
  private static CompletableFuture<Optional<RemoteObject>> first(
      Collection<RemoteObject> contexts,
      Function<RemoteObject, Stream<CompletableFuture<Boolean>>> answers) {
    CompletableFuture<Optional<RemoteObject>> found = new CompletableFuture<>();
    List<CompletableFuture<Boolean>> counted =
        contexts.stream()
            .flatMap(
                context ->
                    answers
                        .apply(context)
                        .map(
                            answer ->
                                answer.thenApply(
                                    yes -> yes && found.complete(Optional.of(context)))))
            .toList();
    Futures.ignore(
        Futures.all(counted).whenComplete((done, failure) -> found.complete(Optional.empty())));
    return found;
  }
}
