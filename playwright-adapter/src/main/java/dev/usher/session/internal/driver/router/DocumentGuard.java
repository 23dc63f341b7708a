package dev.usher.session.internal.driver.router;

import com.google.gson.JsonObject;
import dev.usher.UsherException;
import dev.usher.handoff.internal.OwnGateways;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Keeps sessions from loading a gateway, or a document outside their allowed URLs. It intercepts at
 * the browser, because a Playwright route misses redirects and a page's CDP session misses a
 * popup's first request. Interception stays off until there is something to refuse.
 */
public final class DocumentGuard {
  private static final Duration ENGAGING = Duration.ofSeconds(30);
  private static final Duration ASKING = Duration.ofSeconds(5);

  private final RemoteObject browser;
  private final Set<SessionConnection> links = ConcurrentHashMap.newKeySet();
  private boolean engaged;

  public DocumentGuard(RemoteObject browser) {
    this.browser = browser;
    Runnable stopWatching = OwnGateways.whenAny(this::engageForGateway)::close;
    synchronized (browser.router.lock) {
      browser.onDeath = () -> Futures.CALLBACKS.execute(stopWatching);
    }
    if (!browser.isAlive()) {
      stopWatching.run();
    }
  }

  void add(SessionConnection link) {
    links.add(link);
  }

  void remove(SessionConnection link) {
    links.remove(link);
  }

  private void engageForGateway() {
    try {
      engage();
    } catch (UsherException e) {
      // A browser that has just died must not keep a gateway from starting.
      if (browser.isAlive()) {
        throw e;
      }
    }
  }

  synchronized void engage() {
    if (!engaged) {
      String doing = "restricting what the browser may load";
      Cdp cdp = Futures.await(Cdp.attachTo(browser), ENGAGING, doing);
      cdp.on("Fetch.requestPaused", paused -> judge(cdp, paused));
      JsonObject documents =
          Json.object("patterns", List.of(Json.object("resourceType", "Document")));
      Futures.await(cdp.send("Fetch.enable", documents), ENGAGING, doing);
      engaged = true;
    }
  }

  private void judge(Cdp cdp, JsonObject paused) {
    String url = Json.text(Json.child(paused, "request"), "url");
    JsonObject request = Json.object("requestId", paused.get("requestId"));
    List<SessionConnection> against = links.stream().filter(link -> !link.mayLoad(url)).toList();
    if (against.isEmpty()) {
      cdp.tell("Fetch.continueRequest", request);
      return;
    }
    // No session waits while another's frame is traced. If its owner stays unknown, it is refused.
    Futures.ignore(
        belongsToAny(cdp, Json.text(paused, "frameId"), against)
            .completeOnTimeout(true, ASKING.toMillis(), TimeUnit.MILLISECONDS)
            .whenComplete(
                (refused, failure) -> {
                  if (Boolean.FALSE.equals(refused)) {
                    cdp.tell("Fetch.continueRequest", request);
                  } else {
                    cdp.tell(
                        "Fetch.failRequest", Json.with(request, "errorReason", "BlockedByClient"));
                  }
                }));
  }

  /**
   * A tab or an out-of-process frame is a target, which knows its context. Others are searched for.
   */
  private static CompletableFuture<Boolean> belongsToAny(
      Cdp cdp, String frameId, List<SessionConnection> links) {
    return contextOf(cdp, Json.object("targetId", frameId))
        .exceptionally(notATarget -> "")
        .thenCompose(
            context ->
                any(
                    links.stream()
                        .flatMap(
                            link -> {
                              ControlChannel control = link.control();
                              return context.isEmpty()
                                  ? control.pages().stream()
                                      .flatMap(page -> searchFrames(control, page, frameId))
                                  : control.pages().stream()
                                      .map(
                                          page ->
                                              control
                                                  .cdp(page)
                                                  .thenCompose(
                                                      own -> contextOf(own, new JsonObject()))
                                                  .thenApply(context::equals));
                            })));
  }

  private static CompletableFuture<String> contextOf(Cdp cdp, JsonObject target) {
    return cdp.send("Target.getTargetInfo", target)
        .thenApply(result -> Json.text(Json.child(result, "targetInfo"), "browserContextId"));
  }

  /** Each process lists only its own frames. Attaching to a frame that shares one just fails. */
  private static Stream<CompletableFuture<Boolean>> searchFrames(
      ControlChannel control, RemoteObject page, String frameId) {
    Function<Cdp, CompletableFuture<Boolean>> search =
        cdp ->
            cdp.send("Page.getFrameTree", new JsonObject())
                .thenApply(result -> holds(Json.child(result, "frameTree"), frameId));
    return Stream.concat(
        Stream.of(control.cdp(page).thenCompose(search)),
        control.frames(page).stream()
            .skip(1)
            .map(
                frame ->
                    control
                        .newCdp(frame)
                        .thenCompose(
                            cdp ->
                                search.apply(cdp).whenComplete((found, failure) -> cdp.close()))));
  }

  private static boolean holds(JsonObject tree, String frameId) {
    return Json.text(Json.child(tree, "frame"), "id").equals(frameId)
        || Json.items(tree, "childFrames").stream()
            .anyMatch(child -> holds(child.getAsJsonObject(), frameId));
  }

  /** True at the first true answer. A page that closed instead of answering counts as false. */
  private static CompletableFuture<Boolean> any(Stream<CompletableFuture<Boolean>> answers) {
    CompletableFuture<Boolean> verdict = new CompletableFuture<>();
    List<CompletableFuture<Boolean>> counted =
        answers.map(answer -> answer.thenApply(yes -> yes && verdict.complete(true))).toList();
    Futures.ignore(Futures.all(counted).whenComplete((done, failure) -> verdict.complete(false)));
    return verdict;
  }
}
