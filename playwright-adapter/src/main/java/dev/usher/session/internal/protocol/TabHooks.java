package dev.usher.session.internal.protocol;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import dev.usher.internal.Resources;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.PageValues;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What an agent's tools need of a tab, and Playwright does not offer. */
public final class TabHooks {
  private static final String KEEP_REFS =
      PageValues.script(Resources.text(TabHooks.class, "keep-refs.page.js"), JsonNull.INSTANCE);

  private TabHooks() {}

  /**
   * Makes an element keep its snapshot ref for life, except in a frame of another process.
   *
   * @param onNewTab runs as soon as the tab asks for another. Playwright reports that one only when
   *     its server has answered.
   */
  public static CompletableFuture<Void> install(PageHandle tab, Runnable onNewTab) {
    return tab.newCdp()
        .thenCompose(
            cdp -> {
              cdp.on("Page.windowOpen", event -> onNewTab.run());
              cdp.on(
                  "Page.frameRequestedNavigation",
                  event -> {
                    if (Json.text(event, "disposition").startsWith("new")) {
                      onNewTab.run();
                    }
                  });
              return Futures.all(
                  List.of(
                      cdp.send("Page.enable", Json.object()),
                      cdp.send(
                          "Page.addScriptToEvaluateOnNewDocument",
                          Json.object(
                              "source",
                              KEEP_REFS,
                              "worldName",
                              "__playwright_utility_world_" + tab.id(),
                              "runImmediately",
                              true))));
            });
  }

  /** The scripts of the browser's shared and service workers. */
  public static CompletableFuture<List<String>> workerScripts(PageHandle tab) {
    return tab.cdp()
        .thenCompose(cdp -> cdp.send("Target.getTargets", Json.object()))
        .thenApply(
            answer ->
                Json.items(answer, "targetInfos").stream()
                    .map(JsonElement::getAsJsonObject)
                    .filter(target -> Json.text(target, "type").endsWith("worker"))
                    .map(target -> Json.text(target, "url"))
                    .toList());
  }

  /** The URL so many steps on in a tab's history, or empty if it ends before that. */
  public static CompletableFuture<String> historyEntry(PageHandle tab, int steps) {
    return tab.cdp()
        .thenCompose(cdp -> cdp.send("Page.getNavigationHistory", Json.object()))
        .thenApply(
            history -> {
              List<JsonElement> entries = Json.items(history, "entries");
              int at = history.get("currentIndex").getAsInt() + steps;
              return at < 0 || at >= entries.size()
                  ? ""
                  : Json.text(entries.get(at).getAsJsonObject(), "url");
            });
  }
}
