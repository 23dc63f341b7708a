package dev.usher.session.internal.driver.router;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.util.List;
import java.util.Locale;

/** The phones, tablets and desktops that Playwright's driver describes. */
public final class NamedDevices {
  private NamedDevices() {}

  /**
   * The context options of one.
   *
   * @throws UsherException {@code invalid_config}, with names that are alike, if there is none
   */
  public static Browser.NewContextOptions options(SessionConnection connection, String name) {
    List<JsonObject> all =
        Json.items(connection.playwright.ref("utils").initializer(), "deviceDescriptors").stream()
            .map(JsonElement::getAsJsonObject)
            .toList();
    JsonObject device =
        all.stream()
            .filter(each -> Json.text(each, "name").equalsIgnoreCase(name))
            .findFirst()
            .map(each -> Json.child(each, "descriptor"))
            .orElseThrow(() -> unknown(name, all));
    JsonObject viewport = Json.child(device, "viewport");
    JsonObject screen = device.has("screen") ? Json.child(device, "screen") : viewport;
    return new Browser.NewContextOptions()
        .setUserAgent(Json.text(device, "userAgent"))
        .setViewportSize(viewport.get("width").getAsInt(), viewport.get("height").getAsInt())
        .setScreenSize(screen.get("width").getAsInt(), screen.get("height").getAsInt())
        .setDeviceScaleFactor(device.get("deviceScaleFactor").getAsDouble())
        .setIsMobile(Json.flag(device, "isMobile"))
        .setHasTouch(Json.flag(device, "hasTouch"));
  }

  private static UsherException unknown(String name, List<JsonObject> all) {
    String start = name.substring(0, Math.min(4, name.length())).toLowerCase(Locale.ROOT);
    List<String> alike =
        all.stream()
            .map(each -> Json.text(each, "name"))
            .filter(each -> each.toLowerCase(Locale.ROOT).startsWith(start))
            .filter(each -> !each.endsWith("landscape"))
            .toList();
    return new UsherException(
        ErrorCode.INVALID_CONFIG,
        "Playwright has no device named \"%s\". Use one such as %s."
            .formatted(name, alike.isEmpty() ? "Pixel 7 or iPhone 15" : String.join(", ", alike)));
  }
}
