package dev.usher.session.internal.driver.router;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonObject;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/** An event from a remote object, or the result of a call on one. */
public final class Message {
  private final RemoteObject source;
  private final String name;
  private final JsonObject json;
  private final Map<String, RemoteObject> objects;

  Message(RemoteObject source, String name, JsonObject json) {
    this.source = source;
    this.name = name;
    this.json = json;
    // Looked up now, since a listener may run after the objects have been disposed of.
    this.objects = source.router.namedIn(json);
  }

  /** The object that sent the event or took the call. */
  public RemoteObject source() {
    return source;
  }

  /** The event's or method's name. */
  public String name() {
    return name;
  }

  /** The parameters or result. It is shared: do not change it. */
  public JsonObject json() {
    return json;
  }

  /** The object that a member names. */
  public RemoteObject object(String member) {
    return requireNonNull(objects.get(member), member);
  }

  /** The object that an optional member names. */
  public Optional<RemoteObject> find(String member) {
    return Optional.ofNullable(objects.get(member));
  }

  Collection<RemoteObject> objects() {
    return objects.values();
  }
}
