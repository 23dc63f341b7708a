package dev.usher.session.internal.live;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.PageHandle;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A tab's history at one moment, by the browser's word, which comes even if the page is stuck. */
record TabHistory(List<JsonObject> entries, int index) {
  static final TabHistory NONE = new TabHistory(List.of(), 0);

  static CompletableFuture<TabHistory> of(PageHandle page) {
    return page.cdp()
        .thenCompose(cdp -> cdp.send("Page.getNavigationHistory", Json.object()))
        .thenApply(
            result ->
                new TabHistory(
                    Json.items(result, "entries").stream()
                        .map(JsonElement::getAsJsonObject)
                        .toList(),
                    result.get("currentIndex").getAsInt()));
  }

  /** The entry this many steps forward. The blank page that a tab starts with is not one. */
  Optional<JsonObject> entry(int steps) {
    int at = index + steps;
    return Optional.ofNullable(at >= 0 && at < entries.size() ? entries.get(at) : null)
        .filter(entry -> !Json.text(entry, "url").equals("about:blank"));
  }

  /** Whether a form led to the present page, by either method. */
  boolean cameByForm() {
    return entry(0)
        .filter(now -> Json.text(now, "transitionType").equals("form_submit"))
        .isPresent();
  }

  @Override
  public String toString() {
    return "TabHistory";
  }
}
