package dev.usher.session.internal.driver.router;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.usher.session.internal.concurrent.SerialExecutor;
import dev.usher.session.internal.driver.router.Inbox.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides who hears each event of one session. A route, dialog or binding call stalls the page
 * until it is answered, so each goes to exactly one side, and never to one that cannot answer.
 */
final class EventRules {
  private static final int MAX_BACKLOG = 50_000;
  private static final int MAX_UNSEEN = 20_000;

  /** One of the library's listeners. */
  record Listener(String type, String event, boolean whileFenced, Consumer<Message> action) {
    boolean hears(RemoteObject source, String name) {
      return event.equals(name) && source.is(type);
    }
  }

  private record Handler(RemoteObject page, JsonElement uid) {}

  final SerialExecutor thread = new SerialExecutor();
  final List<Listener> listeners = new ArrayList<>();
  final Map<String, Consumer<RemoteObject>> bindings = new HashMap<>();
  Consumer<RemoteObject> dialogPolicy = EventRules::dismiss;

  private final SessionConnection link;

  /** The weight of the events that wait for the library's listeners, one of which may be slow. */
  private final AtomicLong unread = new AtomicLong();

  /** The routes and binding calls that the agent was given and has not answered. */
  private final Set<RemoteObject> withAgent = new LinkedHashSet<>();

  private final Set<RemoteObject> openDialogs = new LinkedHashSet<>();

  /** The open dialogs that are not the policy's to answer, with the event that brought each. */
  private final Map<RemoteObject, Message> reassignable = new LinkedHashMap<>();

  /** The newest of each change of state that the fence keeps back. */
  private final Map<String, Message> held = new LinkedHashMap<>();

  /**
   * Requests begun under the fence. By guid, as the driver may dispose of one and make it again.
   */
  private final Set<String> unseen = new LinkedHashSet<>();

  /**
   * Locator handlers that have run. One that the fence cut short would stall every later action.
   */
  private final Set<Handler> triggered = new HashSet<>();

  EventRules(SessionConnection link) {
    this.link = link;
  }

  private boolean fenced() {
    return link.fence().isUp();
  }

  void dispatch(Message event, int size) {
    RemoteObject source = event.source();
    boolean secret = fenced() || !event.objects().stream().allMatch(this::agentMaySee);
    if (BrowserLiveness.isInDoubtAfter(event)) {
      link.agent.holdForPulse();
    }
    switch (event.name()) {
      case "page" -> link.pageOpened(event.object("page"));
      case "dialog" -> openDialogs.add(event.object("dialog"));
      case "console" -> link.router.forEachNamed(event.json().get("args"), link.retention::add);
      case "navigated" -> link.retention.frameMoved(source);
      case "dialogClosed" -> answered(event.object("dialog"));
      case "locatorHandlerTriggered" -> triggered.add(new Handler(source, event.json().get("uid")));
      default -> {}
    }
    for (Listener listener : List.copyOf(listeners)) {
      if (listener.hears(source, event.name()) && (listener.whileFenced() || !secret)) {
        unread.addAndGet(size);
        toLibrary(
            () -> {
              unread.addAndGet(-size);
              listener.action().accept(event);
            });
      }
    }
    switch (event.name()) {
      case "route" -> route(event, secret, size);
      case "bindingCall" -> bindingCall(event, size);
      case "dialog" -> dialog(event);
      default -> {
        if (link.view.knows(source) && !changeState(event, size) && !secret && agentWants(event)) {
          toAgent(event, isChatter(event) ? Kind.CHATTER : Kind.NEWS, size);
        }
      }
    }
    // Last, since the client must still know the frame when it hears of this.
    if (event.name().equals("frameDetached")) {
      link.retention.frameRemoved(event.object("frame"));
    }
  }

  /** Handles an event that the client's objects depend on, and says whether it was one. */
  private boolean changeState(Message event, int size) {
    switch (event.name()) {
      case "page", "frameAttached", "worker" -> {
        if (!fenced()) {
          event.objects().forEach(member -> link.view.list(event.source(), member));
        }
      }
      case "frameDetached" -> {
        if (link.view.lists(event.object("frame"))) {
          toAgent(event, Kind.STATE, size);
        }
      }
      case "close", "crash" -> toAgent(event, Kind.STATE, size);
      case "navigated", "loadstate", "viewportSizeChanged" -> {
        if (!fenced()) {
          toAgent(withoutUnseenRequest(event), Kind.STATE, size);
        } else if (!event.json().has("error")) {
          String state = Json.text(event.json(), "add") + Json.text(event.json(), "remove");
          String key = event.source().guid() + event.name() + state;
          held.remove(key);
          held.put(key, withoutRequest(event));
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private Message withoutUnseenRequest(Message event) {
    JsonElement request = Json.child(event.json(), "newDocument").get("request");
    return request != null && namesUnseen(request) ? withoutRequest(event) : event;
  }

  private static Message withoutRequest(Message event) {
    return event.json().has("newDocument")
        ? new Message(
            event.source(), event.name(), Json.with(event.json(), "newDocument", new JsonObject()))
        : event;
  }

  private boolean agentWants(Message event) {
    String name = event.name();
    boolean optional =
        event.source().is("BrowserContext")
            ? Subscriptions.OPTIONAL.contains(name)
            : name.equals("fileChooser");
    if (!optional || agentListens(event)) {
      return true;
    }
    // Listener or not, the client keeps the timing and failure of the requests that it knows.
    return (name.equals("requestFinished") || name.equals("requestFailed"))
        && link.view.knows(event.object("request"));
  }

  private boolean agentListens(Message event) {
    return Stream.of(
            Optional.of(event.source()),
            event.find("page"),
            event.find("worker"),
            event.find("dialog").flatMap(dialog -> dialog.findRef("page")))
        .flatMap(Optional::stream)
        .anyMatch(object -> link.subscriptions.agentListens(object, event.name()));
  }

  private static boolean isChatter(Message event) {
    return event.source().is("WebSocket") || event.name().equals("pageError");
  }

  private void route(Message event, boolean secret, int size) {
    RemoteObject route = event.object("route");
    Optional<Subscriptions.LibraryRoute> ours =
        link.subscriptions.libraryRoute(Json.text(route.ref("request").initializer(), "url"));
    if (ours.isPresent()) {
      toLibrary(() -> ours.get().handler().accept(route));
    } else if (secret
        || !link.view.knows(event.source())
        || !link.subscriptions.agentRoutes(event.source())) {
      waveOn(route);
    } else {
      withAgent.add(route);
      toAgent(event, Kind.NEWS, size);
    }
  }

  private void bindingCall(Message event, int size) {
    RemoteObject call = event.object("binding");
    Consumer<RemoteObject> ours = bindings.get(Json.text(call.initializer(), "name"));
    if (Oversize.wasCut(call)) {
      link.notify(
          call,
          "reject",
          Json.object("error", Router.error("Error", "The arguments are too large")));
    } else if (ours != null) {
      toLibrary(() -> ours.accept(call));
    } else if (fenced()) {
      waveOn(call);
    } else {
      withAgent.add(call);
      toAgent(event, Kind.NEWS, size);
    }
  }

  /** Answers in the agent's place: a request goes on unchanged, and a binding call fails. */
  private void waveOn(RemoteObject waiting) {
    if (waiting.is("Route")) {
      link.notify(waiting, "continue", Json.object("isFallback", true));
    } else {
      link.notify(
          waiting, "reject", Json.object("error", Router.error("Error", "The agent is paused")));
    }
  }

  private void dialog(Message event) {
    RemoteObject dialog = event.object("dialog");
    if (fenced()) {
      reassignable.put(dialog, event);
    } else if (agentListens(event)) {
      reassignable.put(dialog, event);
      toAgent(event, Kind.NEWS, dialog.size);
    } else {
      Consumer<RemoteObject> policy = dialogPolicy;
      toLibrary(() -> policy.accept(dialog));
    }
  }

  /** What Playwright does with a dialog that no one listens for. */
  private static void dismiss(RemoteObject dialog) {
    boolean leaving = Json.text(dialog.initializer(), "type").equals("beforeunload");
    dialog.tell(leaving ? "accept" : "dismiss", new JsonObject());
  }

  private void toAgent(Message event, Kind kind, int size) {
    link.view.send(event.source(), event.name(), event.json(), kind, size);
  }

  private void toLibrary(Runnable task) {
    if (thread.backlog() < MAX_BACKLOG && unread.get() < 2 * link.agent.inbox.limit) {
      thread.execute(task);
    } else {
      link.overflowed();
    }
  }

  boolean libraryListens(RemoteObject source, String event) {
    return listeners.stream().anyMatch(listener -> listener.hears(source, event));
  }

  List<RemoteObject> openDialogs() {
    return List.copyOf(openDialogs);
  }

  /** Something has been called or has gone, so if it was waiting for an answer it is no longer. */
  void answered(RemoteObject object) {
    withAgent.remove(object);
    openDialogs.remove(object);
    reassignable.remove(object);
  }

  void created(RemoteObject object, @Nullable RemoteObject leader) {
    link.retention.created(object);
    if (object.is("Request") && (fenced() || (leader != null && !agentMaySee(leader)))) {
      unseen.add(object.guid());
      if (unseen.size() > MAX_UNSEEN) {
        unseen.remove(unseen.iterator().next());
      }
    }
    if (leader != null && link.view.knows(leader) && !fenced() && agentMaySee(object)) {
      link.view.show(object);
    }
  }

  /** False for a request that a person began, and for its response and route, for good. */
  void hideRequestsUnder(RemoteObject object) {
    if (object.is("Request")) {
      unseen.add(object.guid());
    }
    object.children.forEach(this::hideRequestsUnder);
  }

  boolean agentMaySee(RemoteObject object) {
    return object.isAlive() && !unseen.contains(object.refs.getOrDefault("request", object).guid());
  }

  boolean namesUnseen(JsonElement ref) {
    return unseen.contains(Json.text(ref.getAsJsonObject(), "guid"));
  }

  void fenceRaised() {
    withAgent.forEach(this::waveOn);
    withAgent.clear();
  }

  void fenceLowered() {
    triggered.forEach(
        handler ->
            link.notify(
                handler.page(), "resolveLocatorHandlerNoReply", Json.object("uid", handler.uid())));
    triggered.clear();
    link.view.catchUp();
    List<Message> changes = List.copyOf(held.values());
    held.clear();
    changes.stream()
        .filter(change -> link.view.knows(change.source()))
        .forEach(change -> toAgent(change, Kind.STATE, 0));
    List<Message> dialogs = List.copyOf(reassignable.values());
    reassignable.clear();
    dialogs.forEach(this::dialog);
  }
}
