package dev.usher.session.internal.protocol;

import com.google.gson.JsonElement;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** A request that a page made. */
public final class RequestHandle extends Handle {
  private static final Pattern BY_PASSWORD =
      Pattern.compile("(?im)(?:^|, *)(?:basic|digest|ntlm)\\b");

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

  /** Whether the answer was 401, with a challenge that a username and password can meet. */
  public CompletableFuture<Boolean> wasChallenged() {
    return remote
        .call("response", Json.object())
        .thenApply(
            result ->
                result
                    .find("response")
                    .map(RemoteObject::initializer)
                    .filter(response -> response.get("status").getAsInt() == 401)
                    .stream()
                    .flatMap(response -> Json.items(response, "headers").stream())
                    .map(JsonElement::getAsJsonObject)
                    .filter(
                        header -> Json.text(header, "name").equalsIgnoreCase("www-authenticate"))
                    .anyMatch(header -> BY_PASSWORD.matcher(Json.text(header, "value")).find()));
  }

  /** Gives the name and value of each header that the page set. */
  public void forEachHeader(BiConsumer<String, String> action) {
    for (JsonElement each : Json.items(remote.initializer(), "headers")) {
      action.accept(
          Json.text(each.getAsJsonObject(), "name"), Json.text(each.getAsJsonObject(), "value"));
    }
  }
}
