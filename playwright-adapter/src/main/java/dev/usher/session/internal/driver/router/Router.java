package dev.usher.session.internal.driver.router;

import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.install.PlaywrightInternals;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Numbers every call to the driver, mirrors its objects, and hands each message to its owner. */
public final class Router {
  public final Object lock = new Object();
  public final RemoteObject root;

  private final Map<String, RemoteObject> objects = new ConcurrentHashMap<>();
  private final Map<String, Pending> pending = new HashMap<>();
  private final Set<SessionConnection> links = new HashSet<>();
  private final boolean textIds = PlaywrightInternals.usesTextIds();
  private int lastId;
  private volatile @Nullable String failure;

  /**
   * What ended the thread that reads from the driver, if anything did. Callers get it as a cause.
   */
  public volatile @Nullable Error fault;

  private record Pending(Wire wire, Consumer<JsonObject> onReply) {}

  public Router(Wire local) {
    root = rootOf(local);
    objects.put("", root);
  }

  public RemoteObject rootOf(Wire wire) {
    return new RemoteObject(this, wire, null, Json.object("guid", "", "type", "Root"));
  }

  @Nullable RemoteObject find(String guid) {
    return objects.get(guid);
  }

  public boolean isAlive() {
    return failure == null;
  }

  void add(SessionConnection link) {
    links.add(link);
  }

  void remove(SessionConnection link) {
    links.remove(link);
  }

  /** Sends a call, and returns the id it was given. Its reply is handled under the lock. */
  public JsonPrimitive send(
      RemoteObject target,
      String method,
      JsonObject params,
      JsonObject metadata,
      @Nullable Consumer<JsonObject> onReply) {
    lastId = lastId == Integer.MAX_VALUE ? 1 : lastId + 1;
    JsonPrimitive id = textIds ? new JsonPrimitive("call@" + lastId) : new JsonPrimitive(lastId);
    // A server that has gone answers nothing; the local driver answers that the object is closed.
    Wire wire = target.isAlive() ? target.wire : root.wire;
    if (onReply != null) {
      pending.put(id.getAsString(), new Pending(wire, onReply));
    }
    wire.send(
        Json.object(
            "id",
            id,
            "guid",
            target.guid(),
            "method",
            method,
            "params",
            params,
            "metadata",
            metadata));
    return id;
  }

  /** Sends one of the library's own calls, on behalf of a link or of no one. */
  CompletableFuture<Message> call(
      RemoteObject target,
      String method,
      JsonObject params,
      Duration timeout,
      @Nullable SessionConnection link) {
    if (failure != null) {
      return failedFuture(new UsherException(ErrorCode.BROWSER_UNAVAILABLE, failure, fault));
    }
    CompletableFuture<Message> future = new CompletableFuture<>();
    JsonObject metadata = Json.object("internal", true, "timeout", timeout.toMillis());
    send(
        target,
        method,
        params,
        metadata,
        reply -> {
          if (reply.has("error")) {
            CallObserver observer = link == null ? CallObserver.NONE : link.observer();
            Runnable fail =
                () -> {
                  UsherException error = errorIn(reply, observer);
                  future.completeExceptionally(link == null ? error : link.deathOr(error));
                };
            // If the browser has died, this waits until the link has ended with the true reason.
            if (link != null && link.isOpen() && BrowserLiveness.isInDoubtAfter(reply)) {
              Futures.ignore(
                  BrowserLiveness.of(link.browser).thenRunAsync(fail, Futures.CALLBACKS));
            } else {
              Futures.CALLBACKS.execute(fail);
            }
            return;
          }
          if (link != null) {
            link.succeeded(target, method, params, reply);
          }
          Message result = new Message(target, method, Json.child(reply, "result"));
          Futures.CALLBACKS.execute(() -> future.complete(result));
        });
    return future;
  }

  private UsherException errorIn(JsonObject reply, CallObserver observer) {
    if (Oversize.isRefusal(reply)) {
      return Oversize.failure();
    }
    JsonObject error = errorOf(reply);
    ErrorCode code =
        switch (Json.text(error, "name")) {
          case "TimeoutError" -> ErrorCode.TIMED_OUT;
          case "DriverGone" -> ErrorCode.BROWSER_UNAVAILABLE;
          default -> ErrorCode.UNEXPECTED_RESPONSE;
        };
    return new UsherException(code, observer.redact(Json.text(error, "message")), fault);
  }

  /** The name and message of a reply's error; empty if the call succeeded. */
  static JsonObject errorOf(JsonObject reply) {
    return Json.child(Json.child(reply, "error"), "error");
  }

  /** The {@code error} member of a reply. */
  static JsonObject error(String name, String message) {
    return Json.object("error", Json.object("name", name, "message", message, "stack", ""));
  }

  /** Handles one message from a driver. */
  public void receive(Wire from, JsonObject message, int size) {
    synchronized (lock) {
      if (message.has("id")) {
        Pending call = pending.remove(Json.text(message, "id"));
        if (call != null) {
          call.onReply().accept(message);
        }
        return;
      }
      RemoteObject source = objects.get(Json.text(message, "guid"));
      if (source == null) {
        return;
      }
      String method = Json.text(message, "method");
      JsonObject params = Json.child(message, "params");
      switch (method) {
        case "__create__" -> create(new RemoteObject(this, from, source, params), size);
        case "__adopt__" -> adopt(source, objects.get(Json.text(params, "guid")));
        case "__dispose__" -> dispose(source, params);
        default -> dispatch(new Message(source, method, params), size);
      }
    }
  }

  private void create(RemoteObject object, int size) {
    object.size = size;
    objects.put(object.guid(), object);
    object.parent().children.add(object);
    RemoteObject leader =
        object.is("Response") ? object.parent() : object.refs.get("redirectedFrom");
    if (leader != null) {
      leader.followers.add(object);
    }
    SessionConnection owner = object.parent().owner;
    if (owner != null) {
      owner.created(object, leader);
    }
  }

  private void adopt(RemoteObject adopter, @Nullable RemoteObject child) {
    if (child != null) {
      child.moveUnder(adopter);
      if (adopter.owner != null) {
        adopter.owner.adopted(child);
      }
    }
  }

  private void dispatch(Message event, int size) {
    RemoteObject source = event.source();
    if (source.is("BrowserContext")
        && event.json().has("request")
        && event.find("request").isEmpty()) {
      // The end of a stream whose request is so old that Retention has forgotten it.
      return;
    }
    source.track(event);
    if (source.watcher != null) {
      source.watcher.accept(event);
    } else if (source.owner != null) {
      source.owner.events.dispatch(event, size);
    } else if (source.is("Browser") && event.name().equals("close")) {
      bury(source, "The browser has exited.");
    }
  }

  /** In one step, so that no session begins on a browser whose links have already ended. */
  private void bury(RemoteObject browser, String reason) {
    endLinks(link -> link.browser == browser, reason);
    forget(browser);
  }

  /** Forgets an object and everything under it. */
  void dispose(RemoteObject object, JsonObject params) {
    if (object.owner != null) {
      object.owner.view.dispose(object, params);
    }
    forget(object);
  }

  private void forget(RemoteObject object) {
    objects.remove(object.guid());
    object.die();
    List.copyOf(object.children).forEach(this::forget);
    if (object.owner != null) {
      object.owner.forgot(object);
    }
  }

  /** A wire has closed. If it is the local one, everything has gone with it. */
  public void lost(Wire wire, String reason) {
    synchronized (lock) {
      Predicate<Wire> gone = other -> wire == root.wire || other == wire;
      if (wire == root.wire && failure == null) {
        failure = reason;
      }
      endLinks(link -> gone.test(link.browser.wire), reason);
      root.children.stream().filter(child -> gone.test(child.wire)).toList().forEach(this::forget);
      List<Pending> unanswered =
          pending.values().stream().filter(call -> gone.test(call.wire())).toList();
      pending.values().removeIf(call -> gone.test(call.wire()));
      JsonObject reply = Json.object("error", error("DriverGone", reason));
      unanswered.forEach(call -> call.onReply().accept(reply));
    }
  }

  /** Treats a browser as gone, though its connection has not closed. */
  public void abandon(RemoteObject browser, String reason) {
    synchronized (lock) {
      if (browser.wire != root.wire) {
        lost(browser.wire, reason);
      } else if (browser.isAlive()) {
        bury(browser, reason);
      }
    }
  }

  /** Ends every link as closed, so that none takes the driver's exit for a crash. */
  public void closeLinks() {
    synchronized (lock) {
      List.copyOf(links).forEach(SessionConnection::endAsClosed);
    }
  }

  private void endLinks(Predicate<SessionConnection> which, String reason) {
    String message = reason + " Its sessions are lost; open a new one.";
    links.stream()
        .filter(which)
        .toList()
        .forEach(link -> link.end(ErrorCode.BROWSER_UNAVAILABLE, message));
  }

  /** The live objects that the members of a message name. */
  public Map<String, RemoteObject> namedIn(JsonObject json) {
    Map<String, RemoteObject> named = new LinkedHashMap<>(4);
    json.asMap()
        .forEach(
            (member, value) -> {
              RemoteObject object = named(value);
              if (object != null) {
                named.put(member, object);
              }
            });
    return named;
  }

  /** Visits every live object named at any depth. */
  void forEachNamed(@Nullable JsonElement json, Consumer<RemoteObject> visitor) {
    RemoteObject object = named(json);
    if (object != null) {
      visitor.accept(object);
    } else if (json instanceof JsonObject members) {
      members.asMap().values().forEach(member -> forEachNamed(member, visitor));
    } else if (json instanceof JsonArray items) {
      items.forEach(item -> forEachNamed(item, visitor));
    }
  }

  private @Nullable RemoteObject named(@Nullable JsonElement json) {
    return json instanceof JsonObject ref && ref.size() == 1 && ref.has("guid")
        ? objects.get(Json.text(ref, "guid"))
        : null;
  }

  /** How many objects and unanswered calls are held, for tests of leaks. */
  int heldCount() {
    synchronized (lock) {
      return objects.size() + pending.size() + links.size();
    }
  }
}
