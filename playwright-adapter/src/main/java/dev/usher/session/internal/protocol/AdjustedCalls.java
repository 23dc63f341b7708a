package dev.usher.session.internal.protocol;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.CallObserver;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import okhttp3.HttpUrl;

/**
 * Makes two of the agent's calls work in a session as they would in a context of its own.
 *
 * @param beforeTracing makes way for a trace that the agent starts itself
 * @param headers the injected headers, which {@code page.request()} would miss: the driver sends
 *     its requests, not the browser
 */
public record AdjustedCalls(
    AgentCalls inner, Runnable beforeTracing, Function<Origin, Map<String, Secret>> headers)
    implements CallObserver {
  @Override
  public void onCall(RemoteObject target, String method, JsonObject params) {
    inner.onCall(target, method, params);
    if (method.equals("tracingStart")) {
      beforeTracing.run();
    } else if (method.equals("fetch") && target.type().equals("APIRequestContext")) {
      originOf(target, Json.text(params, "url"))
          .map(headers)
          .ifPresent(extra -> add(extra, params));
    }
  }

  private static Optional<Origin> originOf(RemoteObject requests, String url) {
    String base = Json.text(Json.child(requests.parent().initializer(), "options"), "baseURL");
    return Optional.ofNullable(HttpUrl.parse(base))
        .map(parsed -> parsed.resolve(url))
        .map(HttpUrl::toString)
        .or(() -> Optional.of(url))
        .flatMap(Origin::parse);
  }

  private static void add(Map<String, Secret> injected, JsonObject params) {
    Map<String, Secret> extra = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    extra.putAll(injected);
    JsonArray all = new JsonArray();
    Json.items(params, "headers").forEach(all::add);
    all.forEach(own -> extra.remove(Json.text(own.getAsJsonObject(), "name")));
    extra.forEach((name, value) -> all.add(Json.object("name", name, "value", value.reveal())));
    params.add("headers", all);
    // On a redirect to another origin the driver drops Authorization, but no other header.
    if (!extra.keySet().stream().allMatch("Authorization"::equalsIgnoreCase)) {
      params.addProperty("maxRedirects", 0);
    }
  }

  @Override
  public String redact(String text) {
    return inner.redact(text);
  }
}
