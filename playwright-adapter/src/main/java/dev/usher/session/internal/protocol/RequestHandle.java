package dev.usher.session.internal.protocol;

import com.google.gson.JsonElement;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.util.function.BiConsumer;

/** A request that a page made. */
public final class RequestHandle extends Handle {
  RequestHandle(ControlChannel control, RemoteObject remote) {
    super(control, remote);
  }

  public String method() {
    return text("method");
  }

  public String url() {
    return text("url");
  }

  public String resourceType() {
    return text("resourceType");
  }

  /** Gives the name and value of each header that the page set. */
  public void forEachHeader(BiConsumer<String, String> action) {
    for (JsonElement each : Json.items(remote.initializer(), "headers")) {
      action.accept(
          Json.text(each.getAsJsonObject(), "name"), Json.text(each.getAsJsonObject(), "value"));
    }
  }
}
