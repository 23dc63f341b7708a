package dev.usher.session.internal.driver.router;

import com.google.gson.JsonObject;
import dev.usher.internal.Resources;
import dev.usher.session.internal.concurrent.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Disarms what a failed click leaves in a page. For the length of a click, Playwright swallows
 * every mouse event that misses the element. If the call is aborted or times out just as that is
 * set up, nothing ends it, and a person's clicks would all be lost.
 *
 * <p>The trap is a field of an object in Playwright's own script world, which has no name there. So
 * the object is looked for on the heap, which needs nothing of the page's layout or state.
 */
final class StrayInterceptors {
  private static final String DISARM =
      Resources.function(StrayInterceptors.class, "disarm.page.js");
  private static final String WORLD = "__playwright_utility_world";

  private StrayInterceptors() {}

  static CompletableFuture<Void> disarm(ControlChannel control, RemoteObject page) {
    // Attaching to a frame that shares its parent's process just fails.
    return Futures.all(
        control.frames(page).stream()
            .map(frame -> control.newCdp(frame).thenCompose(StrayInterceptors::inEveryWorld))
            .toList());
  }

  private static CompletableFuture<Void> inEveryWorld(Cdp cdp) {
    List<JsonObject> worlds = new CopyOnWriteArrayList<>();
    cdp.on("Runtime.executionContextCreated", event -> worlds.add(Json.child(event, "context")));
    return cdp.send("Runtime.enable", Json.object())
        .thenRunAsync(cdp::flush, Futures.CALLBACKS)
        .thenCompose(
            listed ->
                Futures.all(
                    worlds.stream()
                        .filter(world -> Json.text(world, "name").startsWith(WORLD))
                        .map(world -> inWorld(cdp, world))
                        .toList()))
        .whenComplete((done, failure) -> cdp.close());
  }

  private static CompletableFuture<JsonObject> inWorld(Cdp cdp, JsonObject world) {
    JsonObject root = Json.object("expression", "Object.prototype", "contextId", world.get("id"));
    return cdp.send("Runtime.evaluate", root)
        .thenCompose(
            found ->
                cdp.send(
                    "Runtime.queryObjects",
                    Json.object("prototypeObjectId", idOf(found, "result"))))
        .thenCompose(
            found ->
                cdp.send(
                    "Runtime.callFunctionOn",
                    Json.object(
                        "objectId", idOf(found, "objects"),
                        "functionDeclaration", DISARM,
                        "arguments", List.of(Json.object("objectId", idOf(found, "objects"))))));
  }

  private static String idOf(JsonObject reply, String member) {
    return Json.text(Json.child(reply, member), "objectId");
  }
}
