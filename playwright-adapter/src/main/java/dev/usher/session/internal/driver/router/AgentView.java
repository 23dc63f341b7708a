package dev.usher.session.internal.driver.router;

import com.google.gson.JsonObject;
import dev.usher.session.internal.driver.router.Inbox.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The objects that the agent's connection knows. It is told of one only when a message for it names
 * that object, so it never learns of another session's, the library's, or a person's requests.
 */
final class AgentView {
  private static final int SMALL = 600;

  private final SessionConnection link;
  private final Set<RemoteObject> shown = new HashSet<>();

  /** Contexts, pages, frames and workers that the client has also put in its lists. */
  private final Set<RemoteObject> listed = new HashSet<>();

  AgentView(SessionConnection link) {
    this.link = link;
  }

  boolean knows(RemoteObject object) {
    return shown.contains(object);
  }

  /** Creates an object in the client, after whatever it needs. */
  void show(RemoteObject object) {
    RemoteObject bornUnder = object.bornUnder;
    if (bornUnder == null
        || shown.contains(object)
        || !(object.owner == link || object.isShared())) {
      return;
    }
    // Its present parent may be an adopter, which names it and so has to come second.
    show(bornUnder);
    JsonObject initializer = object.initializer();
    for (Map.Entry<String, RemoteObject> ref : object.refs.entrySet()) {
      if (ref.getValue().isAlive()) {
        show(ref.getValue());
      } else {
        initializer = Json.with(initializer, ref.getKey(), null);
      }
    }
    if (object.is("LocalUtils")) {
      // Sessions cannot reach the list of devices, and it is most of what a handshake would copy.
      initializer = Json.object("deviceDescriptors", List.of());
    }
    // Showing a request shows its followers, of which this may be one.
    if (shown.add(object)) {
      JsonObject creation =
          Json.object("type", object.type(), "guid", object.guid(), "initializer", initializer);
      post(bornUnder, "__create__", creation, Kind.STATE, object.isShared() ? 0 : object.size);
      object.refs.values().stream().filter(ref -> ref.parent() == object).forEach(this::adopted);
      object.followers.stream().filter(link.events::agentMaySee).forEach(this::show);
    }
  }

  void adopted(RemoteObject child) {
    if (shown.contains(child) && shown.contains(child.parent())) {
      post(child.parent(), "__adopt__", Json.object("guid", child.guid()), Kind.STATE, SMALL);
    }
  }

  /** Tells the client of every context, page, frame and worker that it has not listed yet. */
  void catchUp() {
    List.copyOf(link.contexts).forEach(context -> list(link.browser, context));
  }

  /** Adds a member to its holder's list in the client, once, and then the member's own members. */
  void list(RemoteObject holder, RemoteObject member) {
    if (member.isAlive() && listed.add(member)) {
      String event =
          switch (member.type()) {
            case "BrowserContext" -> "context";
            case "Page" -> "page";
            case "Frame" -> "frameAttached";
            default -> "worker";
          };
      JsonObject params = Json.object(member.is("Frame") ? "frame" : event, member);
      send(holder, event, params, Kind.STATE, SMALL);
    }
    List.copyOf(member.members).forEach(inner -> list(member, inner));
  }

  boolean lists(RemoteObject member) {
    return listed.contains(member);
  }

  /** Queues an event, after the objects that it names. */
  void send(RemoteObject source, String event, JsonObject params, Kind kind, int size) {
    if (!source.is("CDPSession")) {
      link.router.forEachNamed(params, this::show);
    }
    post(source, event, params, kind, size);
  }

  /** The client disposes of an object's children itself. */
  void dispose(RemoteObject object, JsonObject params) {
    if (shown.contains(object)) {
      post(object, "__dispose__", params, Kind.STATE, SMALL);
    } else {
      List.copyOf(object.children).forEach(child -> dispose(child, params));
    }
  }

  /** Lets the client release an object, and those under it, that the driver still has. */
  void withdraw(RemoteObject object) {
    if (shown.contains(object)) {
      dispose(object, new JsonObject());
      forgetTree(object);
    }
  }

  private void forgetTree(RemoteObject object) {
    forget(object);
    object.children.forEach(this::forgetTree);
  }

  void forget(RemoteObject object) {
    shown.remove(object);
    listed.remove(object);
  }

  private void post(RemoteObject source, String method, JsonObject params, Kind kind, int size) {
    JsonObject message = Json.object("guid", source.guid(), "method", method, "params", params);
    link.agent.deliver(new Inbox.Entry(message, kind, size, false));
  }
}
