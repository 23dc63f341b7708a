package dev.usher.session.internal.driver.router;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the agent has left going in the browser that matters to a person who takes over. */
final class AgentActivity {
  /** Calls that run the agent's own script there and then. */
  static final Set<String> EVALUATES =
      Set.of(
          "evaluateExpression",
          "evaluateExpressionHandle",
          "evalOnSelector",
          "evalOnSelectorAll",
          "waitForFunction",
          "addScriptTag",
          "setContent");

  private static final Set<String> PLANTS_SCRIPT =
      Set.of(
          "addInitScript",
          "registerSelectorEngine",
          "newCDPSession",
          "fulfill",
          // A style sheet can load a picture for each character that a field holds.
          "addStyleTag",
          "redirectNavigationRequest");

  /** Calls that do as much only with a parameter: another server's answer, or a style. */
  private static final Map<String, String> PLANTS_WITH =
      Map.of("continue", "url", "screenshot", "style");

  private static final Set<String> POINTS =
      Set.of("click", "dblclick", "tap", "hover", "check", "uncheck", "dragAndDrop");

  /** Any other kind of URL, such as {@code javascript:} or {@code data:}, can carry script. */
  private static final Pattern PLAIN_URL = Pattern.compile("(?i)https?:|about:|/|[^:]*$");

  /** Something that would record or stall a person, and that only the agent can end. */
  private enum Obstacle {
    HAR("harStart", "harExport", "a HAR is being recorded. Stop it first"),
    SCREENCAST("screencastStart", "screencastStop", "a screencast is running. Stop it first"),
    RECORDER("startRecording", "stopRecording", "actions are being recorded. Stop that first"),
    CLOCK("clockPauseAt", "clockResume", "the page's clock is paused. Call clock().resume() first"),
    SOCKETS(
        "setWebSocketInterceptionPatterns",
        "",
        "routeWebSocket would hold up their traffic. Use a session without it");

    final String start;
    final String stop;
    final String advice;

    Obstacle(String start, String stop, String advice) {
      this.start = start;
      this.stop = stop;
      this.advice = advice;
    }
  }

  private record Standing(Obstacle obstacle, RemoteObject on) {}

  /** A key or mouse button that is down on a page. */
  record Held(RemoteObject page, boolean isKey, String name) {}

  private final List<Standing> obstacles = new ArrayList<>();
  private final Set<Held> held = new LinkedHashSet<>();
  private final List<RemoteObject> cdpSessions = new ArrayList<>();
  private final Set<RemoteObject> failedPointing = new LinkedHashSet<>();
  private boolean ranScript;

  void add(AgentTransport.Call call) {
    ranScript |=
        EVALUATES.contains(call.method)
            && !OwnScripts.includes(Json.text(call.params, "expression"));
    ranScript |= PLANTS_SCRIPT.contains(call.method);
    ranScript |=
        call.method.equals("goto") && !PLAIN_URL.matcher(Json.text(call.params, "url")).lookingAt();
    ranScript |=
        PLANTS_WITH.containsKey(call.method) && call.params.has(PLANTS_WITH.get(call.method));
    switch (call.method) {
      case "keyboardDown" -> held.add(new Held(call.target, true, Json.text(call.params, "key")));
      case "keyboardUp" -> held.remove(new Held(call.target, true, Json.text(call.params, "key")));
      case "mouseDown" -> held.add(button(call.target, call));
      case "mouseUp" -> held.remove(button(call.target, call));
      default -> noteObstacle(call);
    }
  }

  void failed(AgentTransport.Call call) {
    if (POINTS.contains(call.method)) {
      failedPointing.removeIf(page -> !page.isAlive());
      pageOf(call.target).ifPresent(failedPointing::add);
    }
  }

  /** The pages on which a click or the like has failed. They are then forgotten. */
  List<RemoteObject> takeFailedPointing() {
    List<RemoteObject> pages = List.copyOf(failedPointing);
    failedPointing.clear();
    return pages;
  }

  private void noteObstacle(AgentTransport.Call call) {
    for (Obstacle obstacle : Obstacle.values()) {
      if (call.method.equals(obstacle.stop)) {
        obstacles.remove(new Standing(obstacle, call.target));
      } else if (call.method.equals(obstacle.start)) {
        Standing standing = new Standing(obstacle, call.target);
        // Several HARs can be recorded at once, and each is stopped by itself.
        if (obstacle == Obstacle.HAR || !obstacles.contains(standing)) {
          obstacles.add(standing);
        }
      }
    }
  }

  private static Held button(RemoteObject page, AgentTransport.Call call) {
    String button = Json.text(call.params, "button");
    return new Held(page, false, button.isEmpty() ? "left" : button);
  }

  void openedCdp(RemoteObject session) {
    cdpSessions.removeIf(old -> !old.isAlive());
    cdpSessions.add(session);
  }

  List<RemoteObject> cdpSessions() {
    return cdpSessions.stream().filter(RemoteObject::isAlive).toList();
  }

  boolean ranScript() {
    return ranScript;
  }

  /** Why a person cannot take over, and what to do about it. */
  Optional<String> obstacle(Collection<RemoteObject> contexts) {
    if (contexts.stream()
        .anyMatch(context -> Json.child(context.initializer(), "options").has("recordVideo"))) {
      return Optional.of("a video is being recorded. Use a session without one");
    }
    obstacles.removeIf(standing -> !standing.on().isAlive());
    return obstacles.stream().map(standing -> standing.obstacle().advice).findFirst();
  }

  /** Everything that is down, or that a call cut short may have left down. It is then forgotten. */
  List<Held> takeHeld(List<AgentTransport.Call> cut) {
    for (AgentTransport.Call call : cut) {
      pageOf(call.target)
          .ifPresent(
              page -> {
                switch (call.method) {
                  case "press", "keyboardPress" ->
                      Stream.of(Json.text(call.params, "key").split("(?<=[^+])\\+", -1))
                          .forEach(key -> held.add(new Held(page, true, key)));
                  // A key may still be on its way, and one more is answered only once it has
                  // landed.
                  case "type", "keyboardType", "keyboardInsertText" ->
                      held.add(new Held(page, true, "Shift"));
                  case "click", "dblclick", "mouseClick", "check", "uncheck", "dragAndDrop" ->
                      held.add(button(page, call));
                  default -> {}
                }
                Json.items(call.params, "modifiers")
                    .forEach(key -> held.add(new Held(page, true, key.getAsString())));
              });
    }
    List<Held> all = List.copyOf(held);
    held.clear();
    return all;
  }

  static Optional<RemoteObject> pageOf(RemoteObject object) {
    RemoteObject step = object;
    while (!step.is("Page") && !step.isShared()) {
      step = step.parent();
    }
    return step.is("Page") ? Optional.of(step) : Optional.empty();
  }
}
