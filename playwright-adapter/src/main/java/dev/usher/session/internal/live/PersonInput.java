package dev.usher.session.internal.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.usher.Registration;
import dev.usher.handoff.internal.view.Input;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Cdp;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.PageHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A person's mouse and keyboard on the pages, and what they are holding down. */
final class PersonInput {
  private static final List<String> BUTTONS = List.of("left", "middle", "right");
  private static final List<Integer> BUTTON_BITS = List.of(1, 4, 2);

  private record Press<T>(PageHandle page, T input) {}

  private final Viewports viewports;
  private final Map<String, Press<Input.Key>> keys = new LinkedHashMap<>();
  private final Map<Integer, Press<Input.Pointer>> buttons = new LinkedHashMap<>();
  private final Map<Cdp, Registration> dragListeners = new HashMap<>();

  /** What is being dragged. The browser would hand a drag to a window system that is not there. */
  private @Nullable JsonElement dragged;

  private boolean dragEntered;

  PersonInput(Viewports viewports) {

    this.viewports = viewports;
  }

  CompletableFuture<?> perform(PageHandle page, Input input) {
    return page.cdp().thenCompose(cdp -> perform(page, cdp, input));
  }

  /** Puts text where the focus is, with no key events. */
  CompletableFuture<?> insert(PageHandle page, Secret text) {
    return page.cdp()
        .thenCompose(cdp -> cdp.send("Input.insertText", Json.object("text", text.reveal())));
  }

  private synchronized CompletableFuture<?> perform(PageHandle page, Cdp cdp, Input input) {
    if (input instanceof Input.Pointer pointer) {
      return point(page, cdp, pointer);
    }
    if (input instanceof Input.Wheel wheel) {
      int zoom = viewports.zoomOf(page);
      return cdp.send(
          "Input.dispatchMouseEvent",
          Json.object(
              "type",
              "mouseWheel",
              "x",
              zoom * wheel.x(),
              "y",
              zoom * wheel.y(),
              "deltaX",
              wheel.deltaX(),
              "deltaY",
              wheel.deltaY()));
    }
    if (input instanceof Input.Key key && !KeyEvents.usesClipboard(key)) {
      String id = key.code().isEmpty() ? key.key() : key.code();
      if (key.action() == Input.Action.DOWN) {
        keys.put(id, new Press<>(page, key));
      } else {
        keys.remove(id);
      }
      return cdp.send("Input.dispatchKeyEvent", KeyEvents.event(key));
    }
    return completedFuture(null);
  }

  private CompletableFuture<?> point(PageHandle page, Cdp cdp, Input.Pointer pointer) {
    if (pointer.action() == Input.Action.DOWN) {
      dragListeners.computeIfAbsent(cdp, this::interceptDrags);
      buttons.put(pointer.button(), new Press<>(page, pointer));
      dragged = null;
    } else if (pointer.action() == Input.Action.UP) {
      buttons.remove(pointer.button());
    }
    int zoom = viewports.zoomOf(page);
    JsonObject event =
        Json.object(
            "x", zoom * pointer.x(), "y", zoom * pointer.y(), "modifiers", pointer.modifiers());
    if (dragged != null) {
      return drag(cdp, event, pointer.action() == Input.Action.UP);
    }
    boolean move = pointer.action() == Input.Action.MOVE;
    event.addProperty(
        "type",
        move
            ? "mouseMoved"
            : pointer.action() == Input.Action.DOWN ? "mousePressed" : "mouseReleased");
    event.addProperty(
        "button",
        move
            ? buttons.keySet().stream().findFirst().map(BUTTONS::get).orElse("none")
            : BUTTONS.get(pointer.button()));
    event.addProperty("buttons", buttons.keySet().stream().mapToInt(BUTTON_BITS::get).sum());
    event.addProperty("clickCount", move ? 0 : Math.max(1, pointer.clicks()));
    // The news that this move began a drag must be heard before the next input is performed.
    return cdp.send("Input.dispatchMouseEvent", event).thenRunAsync(cdp::flush, Futures.CALLBACKS);
  }

  private Registration interceptDrags(Cdp cdp) {
    cdp.tell("Input.setInterceptDrags", Json.object("enabled", true));
    return cdp.on("Input.dragIntercepted", this::dragBegan);
  }

  private synchronized void dragBegan(JsonObject event) {
    dragged = event.get("data");
    dragEntered = false;
  }

  private CompletableFuture<?> drag(Cdp cdp, JsonObject at, boolean drop) {
    at.add("data", dragged);
    List<String> steps =
        new ArrayList<>(dragEntered ? List.of("dragOver") : List.of("dragEnter", "dragOver"));
    dragEntered = true;
    if (drop) {
      steps.add("drop");
      dragged = null;
    }
    CompletableFuture<?> sent = completedFuture(null);
    for (String step : steps) {
      JsonObject event = at.deepCopy();
      event.addProperty("type", step);
      sent = sent.thenCompose(done -> cdp.send("Input.dispatchDragEvent", event));
    }
    return sent;
  }

  /** Lets go of everything. Buttons are released off the page, where they finish no click. */
  CompletableFuture<?> release() {
    List<Press<Input>> releases = new ArrayList<>();
    synchronized (this) {
      keys.values()
          .forEach(
              press -> {
                Input.Key key = press.input();
                releases.add(
                    new Press<>(
                        press.page(),
                        new Input.Key(Input.Action.UP, key.key(), key.code(), key.keyCode(), 0)));
              });
      buttons.forEach(
          (button, press) ->
              releases.add(
                  new Press<>(
                      press.page(), new Input.Pointer(Input.Action.UP, -1, -1, button, 1, 0))));
      keys.clear();
      buttons.clear();
    }
    return Futures.all(
        releases.stream().map(release -> perform(release.page(), release.input())).toList());
  }

  synchronized CompletableFuture<?> close() {
    dragListeners.values().forEach(Registration::close);
    return Futures.all(
        dragListeners.keySet().stream()
            .map(cdp -> cdp.send("Input.setInterceptDrags", Json.object("enabled", false)))
            .toList());
  }
}
