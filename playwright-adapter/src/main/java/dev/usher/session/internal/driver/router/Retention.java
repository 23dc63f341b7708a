package dev.usher.session.internal.driver.router;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Bounds what one session keeps of the objects that its pages cause: requests, responses, dialogs,
 * sockets, frames and the arguments of console messages. The driver holds these until their page
 * closes, and may name one again at any time. So an old one is made small, and only a request that
 * has been answered is later forgotten.
 */
final class Retention {
  private static final Set<String> CAUSED_BY_PAGES =
      Set.of("Request", "Response", "Dialog", "WebSocket");

  /** The heap, in bytes, for request bodies that the agent has not been given. */
  private static final long UNREAD_BODIES = 8L << 20;

  /** The same for all bodies, since the agent may still be at work on those that it has. */
  private static final long ALL_BODIES = 48L << 20;

  /** The same for everything but bodies. */
  private static final long DETAILS = 4L << 20;

  private static final int HEAVY_FRAME = 32 << 10;

  /** The driver lists a page's latest 100 requests, in an order that may differ from this one. */
  private static final int LISTED_REQUESTS = 200;

  private static final int SHORT_TEXT = 200;

  /** Objects, oldest first, with the weight of each. */
  private static final class Queue {
    final Map<RemoteObject, Integer> weights = new LinkedHashMap<>();
    long total;

    void add(RemoteObject object, int weight) {
      if (weights.putIfAbsent(object, weight) == null) {
        total += weight;
      }
    }

    void remove(RemoteObject object) {
      total -= Objects.requireNonNullElse(weights.remove(object), 0);
    }

    /** The newest stays whatever it weighs: no one has had the chance to read it. */
    void trim(ToLongFunction<RemoteObject> limit, Consumer<RemoteObject> release) {
      while (weights.size() > 1) {
        RemoteObject oldest = weights.keySet().iterator().next();
        if (total <= limit.applyAsLong(oldest)) {
          return;
        }
        remove(oldest);
        release.accept(oldest);
      }
    }
  }

  private final SessionConnection link;
  private final Queue bodies = new Queue();
  private final Queue details = new Queue();

  /** Those that are in a page, by the weight of their URLs and names, which cannot be released. */
  private final Queue frames = new Queue();

  /** For each page, its requests that have been answered and made small, oldest first. */
  private final Map<RemoteObject, Deque<RemoteObject>> spent = new HashMap<>();

  Retention(SessionConnection link) {
    this.link = link;
  }

  void created(RemoteObject object) {
    if (CAUSED_BY_PAGES.contains(object.type())) {
      add(object);
    } else if (object.is("Frame")) {
      frameMoved(object);
    }
  }

  void frameMoved(RemoteObject frame) {
    frames.remove(frame);
    frames.add(frame, weightOfTexts(frame));
    if (frames.total > link.agent.inbox.limit) {
      link.overflowed("its frames have URLs and names that are too long to keep.");
    }
  }

  void frameRemoved(RemoteObject frame) {
    frames.remove(frame);
    details.add(frame, frame.size + weightOfTexts(frame));
    details.trim(oldest -> DETAILS, this::releaseDetails);
  }

  /** The router and the client share one copy. */
  private static int weightOfTexts(RemoteObject frame) {
    JsonObject state = frame.initializer();
    return 2 * (Json.text(state, "url").length() + Json.text(state, "name").length());
  }

  void add(RemoteObject object) {
    int body = 2 * Json.text(object.initializer(), "postData").length();
    if (body > 0) {
      bodies.add(object, body);
      bodies.trim(
          oldest -> link.view.knows(oldest) ? ALL_BODIES : UNREAD_BODIES, this::releaseBody);
    }
    details.add(object, object.size - body);
    details.trim(oldest -> DETAILS, this::releaseDetails);
  }

  void forget(RemoteObject object) {
    bodies.remove(object);
    details.remove(object);
    frames.remove(object);
    spent.remove(object);
  }

  private void releaseBody(RemoteObject request) {
    request.size -= 2 * Json.text(request.initializer(), "postData").length();
    request.shrinkTo(Json.with(request.initializer(), "postData", null));
    // What the agent has kept of it stays whole. If it is named again, it is made again.
    link.view.withdraw(request);
  }

  private void releaseDetails(RemoteObject object) {
    if (link.view.knows(object) && !isOfAGoneDocument(object)) {
      return;
    }
    link.view.withdraw(object);
    if (object.type().endsWith("Handle")) {
      link.notify(object, "dispose", new JsonObject());
    }
    JsonObject small = Json.with(object.initializer(), "postData", null);
    // A client that is told of a frame adds it to its parent's.
    small.remove("parentFrame");
    if (small.has("headers")) {
      small.add("headers", new JsonArray());
    }
    bodies.remove(object);
    object.size = SHORT_TEXT;
    object.shrinkTo(
        Json.mapText(
                small, text -> text.length() > SHORT_TEXT ? text.substring(0, SHORT_TEXT) : text)
            .getAsJsonObject());
    if (object.is("Response")) {
      forgetSpent(object.parent());
    }
  }

  private void forgetSpent(RemoteObject latest) {
    if (isNavigation(latest) || !latest.parent().is("Page")) {
      return;
    }
    Deque<RemoteObject> requests =
        spent.computeIfAbsent(latest.parent(), page -> new ArrayDeque<>());
    requests.add(latest);
    if (requests.size() > LISTED_REQUESTS) {
      RemoteObject oldest = requests.remove();
      if (oldest.isAlive() && !link.view.knows(oldest)) {
        link.router.dispose(oldest, new JsonObject());
      }
    }
  }

  private static boolean isNavigation(RemoteObject request) {
    return new JsonPrimitive(true).equals(request.initializer().get("isNavigationRequest"));
  }

  /** The agent is told of each frame and each document's request, whether it listens or not. */
  private boolean isOfAGoneDocument(RemoteObject object) {
    if (object.is("Frame")) {
      // A request that the agent holds looks its frame up again, so an ordinary one stays.
      return weightOfTexts(object) > HEAVY_FRAME;
    }
    RemoteObject request = object.refs.getOrDefault("request", object);
    RemoteObject frame = request.refs.get("frame");
    return isNavigation(request)
        && frame != null
        && (!frames.weights.containsKey(frame) || isSuperseded(request, frame));
  }

  /** A request that has no response yet may be the frame's next document. */
  private static boolean isSuperseded(RemoteObject request, RemoteObject frame) {
    return !request.followers.isEmpty() && !request.equals(frame.load().request());
  }
}
