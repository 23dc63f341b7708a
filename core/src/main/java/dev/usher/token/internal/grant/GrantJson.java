package dev.usher.token.internal.grant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.internal.StateJson;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stored form of a grant, before it is sealed. */
public final class GrantJson {
  private GrantJson() {}

  static ObjectNode write(Grant grant) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("id", grant.id()).put("lineage", grant.lineage());
    json.put("start", grant.life().startMillis()).put("end", grant.life().endMillis());
    write(grant.saved(), json.putObject("saved"));
    Secret bearer = grant.bearer();
    json.put("bearer", bearer == null ? null : bearer.reveal());
    BrowserState.Builder jar = BrowserState.builder();
    grant.cookies().forEach(jar::cookie);
    json.set("jar", StateJson.write(jar.build()));
    write(grant.client(), json.putObject("client"));
    json.put("refreshable", grant.refreshable());
    Grant.Capture capture = grant.capture();
    if (capture != null) {
      json.set("captured", StateJson.write(capture.state()));
      json.put("page", capture.page() == null ? null : capture.page().toString());
      json.put("byForm", capture.maker() == Grant.Maker.USHER);
      write(capture.notes(), json.putObject("notes"));
    }
    return json;
  }

  private static void write(Map<String, Secret> values, ObjectNode json) {
    values.forEach((name, value) -> json.put(name, value.reveal()));
  }

  private static Map<String, Secret> values(JsonNode json) {
    Map<String, Secret> values = new HashMap<>();
    for (Map.Entry<String, JsonNode> value : json.properties()) {
      values.put(value.getKey(), Secret.of(value.getValue().asText()));
    }
    return Map.copyOf(values);
  }

  public static void write(Client client, ObjectNode json) {
    json.put("userAgent", client.userAgent());
    json.put("language", client.language()).put("timeZone", client.timeZone());
    ProxyServer proxy = client.proxy();
    if (proxy != null) {
      json.put("proxy", proxy.address().toString());
      proxy.username().ifPresent(username -> json.put("proxyUser", username));
      proxy.password().ifPresent(password -> json.put("proxyPassword", password.reveal()));
    }
  }

  static Grant read(JsonNode json) {
    String bearer = json.path("bearer").textValue();
    return new Grant(
        json.path("id").asText(),
        json.path("lineage").asText(),
        new Lifetime(json.path("start").asLong(), json.path("end").asLong()),
        values(json.path("saved")),
        bearer == null ? null : Secret.of(bearer),
        StateJson.read(json.path("jar")).cookies(),
        client(json.path("client")),
        json.path("refreshable").asBoolean(),
        capture(json));
  }

  private static Grant.@Nullable Capture capture(JsonNode json) {
    if (!json.has("captured")) {
      return null;
    }
    String page = json.path("page").textValue();
    BrowserState state = StateJson.read(json.path("captured"));
    if (page != null) {
      return new Grant.Capture(state, Grant.Maker.PAGE, Origin.of(page), Map.of());
    }
    boolean byForm = json.path("byForm").asBoolean();
    return new Grant.Capture(
        state, byForm ? Grant.Maker.USHER : Grant.Maker.PERSON, null, values(json.path("notes")));
  }

  public static Client client(JsonNode json) {
    ProxyServer proxy = json.has("proxy") ? ProxyServer.of(json.path("proxy").asText()) : null;
    if (proxy != null && json.has("proxyUser")) {
      Secret password = Secret.of(json.path("proxyPassword").asText());
      proxy = proxy.withCredentials(json.path("proxyUser").asText(), password);
    }
    return new Client(
        proxy,
        json.path("userAgent").textValue(),
        json.path("language").textValue(),
        json.path("timeZone").textValue());
  }
}
