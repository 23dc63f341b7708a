package dev.usher.session.internal.parking;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.options.ColorScheme;
import dev.usher.internal.JsonNodes;
import dev.usher.net.Origin;
import dev.usher.session.DialogPolicy;
import dev.usher.session.internal.context.Device;
import dev.usher.session.internal.context.Emulation;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.login.LoginTie;
import dev.usher.session.internal.parking.ParkedSession.ParkedTab;
import dev.usher.session.internal.parking.ParkedSession.RememberedName;
import dev.usher.session.internal.protocol.PageHandle.ViewportSize;
import dev.usher.state.BrowserState;
import dev.usher.state.internal.StateJson;
import dev.usher.token.internal.grant.GrantJson;
import dev.usher.token.internal.network.NetworkRoute;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The stored form of a parked session, before it is sealed. Add fields, but never rename one. */
final class ParkedJson {
  private ParkedJson() {}

  static ObjectNode write(ParkedSession parked) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    write(parked.settings(), json.putObject("options"));
    json.set("state", StateJson.write(parked.state()));
    ArrayNode tabs = json.putArray("tabs");
    for (ParkedTab tab : parked.tabs()) {
      ObjectNode node = tabs.addObject().put("url", tab.url()).put("current", tab.current());
      Optional.ofNullable(tab.size())
          .ifPresent(size -> node.putArray("size").add(size.width()).add(size.height()));
    }
    Optional.ofNullable(parked.tie()).ifPresent(tie -> write(tie, json.putObject("login")));
    Optional.ofNullable(parked.remembered())
        .ifPresent(
            site -> json.putObject("remembered").put("id", site.id()).put("caller", site.caller()));
    return json;
  }

  private static void write(LoginTie tie, ObjectNode json) {
    json.put("digest", tie.digest())
        .put("shown", tie.showedLoggedIn())
        .put("acted", tie.acted())
        .put("inDoubt", tie.userInDoubt());
    GrantJson.write(tie.client(), json.putObject("client"));
  }

  private static void write(SessionSettings settings, ObjectNode json) {
    json.put("dialogs", settings.dialogs().name())
        .put("timeout", settings.timeout().toMillis())
        .put("waitForLogin", settings.waitForLogin())
        .put("logSize", settings.logSize());
    Optional.ofNullable(settings.allowedOrigins())
        .ifPresent(origins -> write(origins, json.putArray("allowedOrigins")));
    Device device = settings.device();
    GrantJson.write(device.client(), json.putObject("client"));
    json.put("width", device.width()).put("height", device.height());
    device.headers().forEach(json.putObject("headers")::put);
    Emulation emulation = device.emulation();
    json.put("baseUrl", emulation.baseUrl())
        .put("device", emulation.deviceName())
        .put("ownViewport", emulation.ownViewport())
        .put("touch", emulation.touch())
        .put("scale", emulation.scale());
    Optional.ofNullable(emulation.colorScheme()).ifPresent(it -> json.put("colors", it.name()));
    write(emulation.permissions(), json.putArray("permissions"));
    Optional.ofNullable(emulation.geolocation())
        .ifPresent(at -> json.putArray("location").add(at.latitude()).add(at.longitude()));
  }

  private static void write(Set<?> values, ArrayNode json) {
    values.forEach(value -> json.add(value.toString()));
  }

  static ParkedSession read(ParkedLabel label, JsonNode json) {
    return new ParkedSession(
        settings(label, json.path("options")),
        StateJson.read(json.path("state")),
        JsonNodes.values(json.path("tabs")).map(ParkedJson::tab).toList(),
        optional(json, "login", ParkedJson::tie),
        optional(
            json,
            "remembered",
            site -> new RememberedName(site.path("id").asText(), site.path("caller").textValue())));
  }

  private static ParkedTab tab(JsonNode json) {
    return new ParkedTab(
        json.path("url").asText(),
        optional(json, "size", size -> new ViewportSize(size.get(0).asInt(), size.get(1).asInt())),
        json.path("current").asBoolean());
  }

  private static LoginTie tie(JsonNode json) {
    return new LoginTie(
        json.path("digest").asText(),
        GrantJson.client(json.path("client")),
        json.path("shown").asBoolean(),
        json.path("acted").asBoolean(),
        json.path("inDoubt").asBoolean());
  }

  private static SessionSettings settings(ParkedLabel label, JsonNode json) {
    return new SessionSettings(
        label.id(),
        label.owner(),
        device(json),
        BrowserState.empty(),
        optional(json, "allowedOrigins", origins -> setOf(origins, Origin::of)),
        DialogPolicy.valueOf(json.path("dialogs").asText()),
        Duration.ofMillis(json.path("timeout").asLong()),
        json.path("waitForLogin").asBoolean(),
        json.path("logSize").asInt(),
        false,
        null);
  }

  private static Device device(JsonNode json) {
    Map<String, String> headers = new LinkedHashMap<>();
    JsonNodes.forEachProperty(json.path("headers"), (name, it) -> headers.put(name, it.asText()));
    Emulation emulation =
        new Emulation(
            json.path("baseUrl").textValue(),
            json.path("device").textValue(),
            json.path("ownViewport").asBoolean(),
            optional(json, "touch", JsonNode::asBoolean),
            optional(json, "scale", JsonNode::asDouble),
            optional(json, "colors", name -> ColorScheme.valueOf(name.asText())),
            setOf(json.path("permissions"), name -> name),
            optional(
                json,
                "location",
                at -> new Emulation.Coordinates(at.get(0).asDouble(), at.get(1).asDouble())),
            null);
    int width = json.path("width").asInt();
    int height = json.path("height").asInt();
    return new Device(
            null, width, height, null, null, null, headers, emulation, NetworkRoute.DIRECT)
        .as(GrantJson.client(json.path("client")));
  }

  private static <T> Set<T> setOf(JsonNode array, Function<String, T> reader) {
    return JsonNodes.values(array)
        .map(item -> reader.apply(item.asText()))
        .collect(Collectors.toUnmodifiableSet());
  }

  private static <T> @Nullable T optional(
      JsonNode json, String name, Function<JsonNode, T> reader) {
    return json.hasNonNull(name) ? reader.apply(json.get(name)) : null;
  }
}
