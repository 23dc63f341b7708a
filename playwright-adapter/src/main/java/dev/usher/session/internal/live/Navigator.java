package dev.usher.session.internal.live;

import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Cdp;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.session.internal.protocol.RequestHandle;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Back, forward and reload for a person, with the two questions that their own browser would ask:
 * whether to send a form again, and for a password that the server wants by HTTP.
 */
final class Navigator {
  private final Prompts prompts;
  private final Pacing pacing;
  private final Consumer<Secret> conceal;
  private final Runnable changed;
  private final Set<FrameHandle> loading = ConcurrentHashMap.newKeySet();

  /** For each tab, the number of the load that an answer to a sign-in led to. */
  private final Map<PageHandle, Integer> signedInFor = new ConcurrentHashMap<>();

  private final Set<Cdp> signingIn = ConcurrentHashMap.newKeySet();

  Navigator(Prompts prompts, Pacing pacing, Consumer<Secret> conceal, Runnable changed) {
    this.prompts = prompts;
    this.pacing = pacing;
    this.conceal = conceal;
    this.changed = changed;
  }

  void began(FrameHandle frame) {
    loading.add(frame);
  }

  void ended(FrameHandle frame) {
    loading.removeIf(each -> each.equals(frame) || !each.isAlive());
  }

  boolean isLoading(PageHandle page) {
    return loading.contains(page.mainFrame());
  }

  /** Goes through the history, if there is a page there. */
  void go(PageHandle page, int steps) {
    LiveFrames.answer(TabHistory.of(page))
        .flatMap(history -> history.entry(steps))
        .map(entry -> Json.object("entryId", entry.get("id")))
        .ifPresent(
            entry ->
                pacing.settleSoon(
                    page.cdp().thenCompose(cdp -> cdp.send("Page.navigateToHistoryEntry", entry))));
  }

  void reload(PageHandle page) {
    if (wouldResend(page)) {
      prompts.ask(
          page.mainFrame(),
          ViewUpdate.Resend.class,
          ViewUpdate.Resend::new,
          answer -> {
            if (answer instanceof Input.Answer given && given.accept()) {
              pacing.settleSoon(page.reload(LiveFrames.PATIENCE));
            }
          });
    } else {
      pacing.settleSoon(page.reload(LiveFrames.PATIENCE));
    }
  }

  /** The request is unknown for a popup's first page. When in doubt, the person is asked. */
  private static boolean wouldResend(PageHandle page) {
    return page.mainFrame()
        .load()
        .request()
        .map(request -> !request.method().equals("GET"))
        .orElseGet(
            () -> LiveFrames.answer(TabHistory.of(page)).map(TabHistory::cameByForm).orElse(true));
  }

  /** Asks for a username and password if the tab's page is a server's demand for them. */
  void offerSignIn(PageHandle page) {
    FrameHandle.Load load = page.mainFrame().load();
    RequestHandle request = load.request().orElse(null);
    Origin origin = request == null ? null : Origin.parse(request.url()).orElse(null);
    if (request == null || origin == null) {
      return;
    }
    boolean refused = signedInFor.remove(page, load.number());
    Futures.ignore(
        request
            .wasChallenged()
            .thenAccept(
                challenged -> {
                  if (challenged && page.mainFrame().load().equals(load)) {
                    prompts.ask(
                        page.mainFrame(),
                        load,
                        id -> new ViewUpdate.SignIn(id, origin.toString(), refused),
                        answer -> {
                          if (answer instanceof Input.SignIn given) {
                            signIn(page, origin, given);
                          }
                        });
                    changed.run();
                  }
                }));
  }

  /** Loads the page again and answers that origin's challenge, once. The browser remembers it. */
  private void signIn(PageHandle page, Origin origin, Input.SignIn given) {
    conceal.accept(given.password());
    signedInFor.put(page, page.mainFrame().load().number() + 1);
    CompletableFuture<Cdp> session = page.newCdp();
    CompletableFuture<Void> loaded =
        session
            .thenCompose(cdp -> answerChallenge(cdp, origin, given))
            .thenCompose(ready -> page.reload(Pacing.LIMIT));
    Futures.ignore(
        loaded.exceptionally(failure -> null).thenAcceptBoth(session, (done, cdp) -> stop(cdp)));
    pacing.settleSoon(loaded);
  }

  private CompletableFuture<?> answerChallenge(Cdp cdp, Origin origin, Input.SignIn given) {
    signingIn.add(cdp);
    AtomicBoolean used = new AtomicBoolean();
    cdp.on(
        "Fetch.requestPaused",
        paused ->
            cdp.tell("Fetch.continueRequest", Json.object("requestId", paused.get("requestId"))));
    cdp.on(
        "Fetch.authRequired",
        required -> {
          String asker = Json.text(Json.child(required, "authChallenge"), "origin");
          boolean answers =
              Origin.parse(asker).equals(Optional.of(origin)) && !used.getAndSet(true);
          Object response =
              answers
                  ? Json.object(
                      "response", "ProvideCredentials",
                      "username", given.username().reveal(),
                      "password", given.password().reveal())
                  : Json.object("response", "CancelAuth");
          cdp.tell(
              "Fetch.continueWithAuth",
              Json.object(
                  "requestId", required.get("requestId"), "authChallengeResponse", response));
        });
    return cdp.send(
        "Fetch.enable",
        Json.object(
            "handleAuthRequests",
            true,
            "patterns",
            List.of(Json.object("resourceType", "Document"))));
  }

  private void stop(Cdp cdp) {
    if (signingIn.remove(cdp)) {
      cdp.close();
    }
  }

  void close() {
    signingIn.forEach(this::stop);
  }
}
