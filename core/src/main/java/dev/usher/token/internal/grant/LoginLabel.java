package dev.usher.token.internal.grant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.net.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Whose a stored login is. It is sealed with the login, since a row's keys are only digests.
 *
 * @param origins the app's first; none if an earlier release stored the login
 * @param caller for a remembered login, the one caller that may use it
 */
public record LoginLabel(
    List<Origin> origins,
    String adapter,
    String env,
    String user,
    boolean remembered,
    Optional<String> caller) {

  void write(ObjectNode json) {
    origins.stream().map(Origin::toString).forEach(json.putArray("origins")::add);
    json.put("adapter", adapter).put("env", env).put("user", user).put("remembered", remembered);
    caller.ifPresent(name -> json.put("caller", name));
  }

  static LoginLabel read(JsonNode json) {
    List<Origin> origins = new ArrayList<>();
    json.path("origins").forEach(origin -> origins.add(Origin.of(origin.asText())));
    return new LoginLabel(
        List.copyOf(origins),
        json.path("adapter").asText(),
        json.path("env").asText(),
        json.path("user").asText(),
        json.path("remembered").asBoolean(),
        Optional.ofNullable(json.path("caller").textValue()));
  }
}
