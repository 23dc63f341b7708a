package dev.usher.session.internal.driver.router;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.usher.session.internal.concurrent.Futures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The router's mirror of one object in the driver: a page, a frame, a request and so on. */
public final class RemoteObject {
  /**
   * How a frame came by its document.
   *
   * @param number counts the frame's documents
   * @param request the last hop, if the driver reported one
   * @param error if the browser shows its error page, the reason, which may be empty
   */
  public record DocumentLoad(int number, @Nullable RemoteObject request, @Nullable String error) {}

  private static final DocumentLoad NO_LOAD = new DocumentLoad(0, null, null);
  private static final Set<String> SHARED =
      Set.of("Root", "Playwright", "BrowserType", "Browser", "LocalUtils");

  public final Router router;
  public final Wire wire;
  final Set<RemoteObject> children = new LinkedHashSet<>();

  /** What the driver has reported in it: a context's pages, a page's child frames and workers. */
  final Set<RemoteObject> members = new LinkedHashSet<>();

  /**
   * What a client links to it on creation: a request's response, and the next hop of a redirect.
   */
  final List<RemoteObject> followers = new ArrayList<>(0);

  final Map<String, RemoteObject> refs;
  final @Nullable RemoteObject bornUnder;

  /** About how many bytes of heap its initializer takes. */
  int size;

  /** Null for a shared object, and for one that no message to a session has named yet. */
  @Nullable SessionConnection owner;

  /** If set, the only recipient of the object's events. It runs under the lock. */
  public @Nullable Consumer<Message> watcher;

  /** Runs, under the lock, when the object is disposed of. */
  @Nullable Runnable onDeath;

  private final String guid;
  private final String type;
  private volatile JsonObject initializer;
  private volatile @Nullable RemoteObject parent;
  private volatile boolean alive = true;
  private volatile DocumentLoad load = NO_LOAD;

  /** An attempt that failed. It counts only if an error page follows, unlike a download's. */
  private DocumentLoad failedLoad = NO_LOAD;

  RemoteObject(Router router, Wire wire, @Nullable RemoteObject parent, JsonObject creation) {
    this.router = router;
    this.wire = wire;
    this.guid = Json.text(creation, "guid");
    this.type = Json.text(creation, "type");
    this.initializer = Json.child(creation, "initializer");
    this.refs = router.namedIn(initializer);
    this.bornUnder = parent;
    this.parent = parent;
  }

  public String guid() {
    return guid;
  }

  /** The protocol's name for its kind, such as {@code Page}. */
  public String type() {
    return type;
  }

  /**
   * The state it was created with. A frame's {@code url}, {@code name} and {@code loadStates} and a
   * page's {@code viewportSize} are kept current. It is shared: do not change it.
   */
  public JsonObject initializer() {
    return initializer;
  }

  /** The object that a member of the initializer names. */
  public RemoteObject ref(String member) {
    return requireNonNull(refs.get(member), member);
  }

  /** The object that an optional member of the initializer names. */
  public Optional<RemoteObject> findRef(String member) {
    return Optional.ofNullable(refs.get(member));
  }

  /** The object whose disposal ends this one: a page's context, a frame's page. */
  public RemoteObject parent() {
    return requireNonNull(parent);
  }

  public DocumentLoad load() {
    return load;
  }

  public boolean isAlive() {
    return alive;
  }

  /** Calls a method as the library: past the fence, out of traces, and with no time limit. */
  public CompletableFuture<Message> call(String method, JsonObject params) {
    return call(method, params, Duration.ZERO);
  }

  /** Calls a method as the library. The driver gives up after the timeout, unless that is zero. */
  public CompletableFuture<Message> call(String method, JsonObject params, Duration timeout) {
    synchronized (router.lock) {
      return owner == null
          ? router.call(this, method, params, timeout, null)
          : owner.call(this, method, params, timeout);
    }
  }

  /** Calls a method as the library, and does not care how it ends. */
  public void tell(String method, JsonObject params) {
    Futures.ignore(call(method, params));
  }

  boolean is(String kind) {
    return type.equals(kind);
  }

  boolean isShared() {
    return SHARED.contains(type);
  }

  void shrinkTo(JsonObject smaller) {
    initializer = smaller;
  }

  void moveUnder(RemoteObject adopter) {
    parent().children.remove(this);
    parent = adopter;
    adopter.children.add(this);
  }

  void die() {
    alive = false;
    parent().children.remove(this);
    parent().members.remove(this);
    if (onDeath != null) {
      onDeath.run();
    }
  }

  /** Keeps enough state for a client that is told of this object late to see it as it is now. */
  void track(Message event) {
    JsonObject params = event.json();
    switch (event.name()) {
      case "page", "frameAttached", "worker" -> members.addAll(event.objects());
      case "frameDetached" -> members.removeAll(event.objects());
      case "viewportSizeChanged" ->
          initializer = Json.with(initializer, "viewportSize", params.get("viewportSize"));
      case "navigated" -> {
        if (params.has("newDocument")) {
          trackLoad(params);
        }
        if (!params.has("error")) {
          JsonObject moved = Json.with(initializer, "url", params.get("url"));
          initializer = Json.with(moved, "name", params.get("name"));
        }
      }
      case "loadstate" -> {
        Set<JsonElement> states = new LinkedHashSet<>(Json.items(initializer, "loadStates"));
        states.remove(params.get("remove"));
        if (params.has("add")) {
          states.add(params.get("add"));
        }
        initializer = Json.with(initializer, "loadStates", states);
      }
      default -> {}
    }
  }

  private void trackLoad(JsonObject params) {
    RemoteObject request = router.namedIn(Json.child(params, "newDocument")).get("request");
    int number = load.number() + 1;
    if (params.has("error")) {
      failedLoad = new DocumentLoad(number, request, Json.text(params, "error"));
      return;
    }
    if (!Json.text(params, "url").startsWith("chrome-error:")) {
      load = new DocumentLoad(number, request, null);
    } else {
      load = failedLoad.number() == number ? failedLoad : new DocumentLoad(number, request, "");
    }
    failedLoad = NO_LOAD;
  }

  @Override
  public String toString() {
    return guid;
  }
}
