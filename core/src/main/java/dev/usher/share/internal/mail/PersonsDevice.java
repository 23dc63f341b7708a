package dev.usher.share.internal.mail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.share.SharedLogin.Viewport;
import dev.usher.share.internal.channel.WireFormat;
import java.time.ZoneId;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A bundle's {@code env}. A part that could not safely go into a header or a browser is null. */
public record PersonsDevice(
    @Nullable String userAgent,
    @Nullable String acceptLanguage,
    @Nullable ZoneId timeZone,
    @Nullable Viewport viewport) {
  private static final Pattern USER_AGENT = Pattern.compile("[ -~]{1,500}");
  private static final Pattern LANGUAGES = Pattern.compile("[A-Za-z]{2}[A-Za-z0-9,;=. -]{0,200}");
  private static final int MAX_SIDE = 10_000;

  static PersonsDevice read(JsonNode env) {
    String zone = env.path("timezone").asText();
    int width = env.at("/viewport/w").asInt();
    int height = env.at("/viewport/h").asInt();
    boolean sized = Math.min(width, height) > 0 && Math.max(width, height) <= MAX_SIDE;
    return new PersonsDevice(
        text(env.path("userAgent"), USER_AGENT),
        text(env.path("acceptLanguage"), LANGUAGES),
        ZoneId.getAvailableZoneIds().contains(zone) ? ZoneId.of(zone) : null,
        sized ? new Viewport(width, height) : null);
  }

  ObjectNode toJson() {
    ObjectNode env =
        WireFormat.object().put("userAgent", userAgent).put("acceptLanguage", acceptLanguage);
    if (timeZone != null) {
      env.put("timezone", timeZone.getId());
    }
    if (viewport != null) {
      env.putObject("viewport").put("w", viewport.width()).put("h", viewport.height());
    }
    env.properties().removeIf(field -> field.getValue().isNull());
    return env;
  }

  private static @Nullable String text(JsonNode node, Pattern form) {
    return node.isTextual() && form.matcher(node.asText()).matches() ? node.asText() : null;
  }
}
