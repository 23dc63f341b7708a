package dev.usher.gateway.internal.takeover;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.handoff.internal.admission.LinkAdmitter;
import dev.usher.handoff.internal.view.Input;
import dev.usher.secret.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A message from the page. Reading a part that is missing or out of range is a bad message. */
final class Incoming {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_PIXELS = 100_000;
  private static final int MAX_VIEWPORT = 4096;
  private static final int MAX_ENTRIES = 200;

  private final JsonNode json;

  private Incoming(JsonNode json) {
    this.json = json;
  }

  static Incoming parse(String text) {
    try {
      return new Incoming(JSON.readTree(text));
    } catch (JsonProcessingException e) {
      throw new BadViewerMessage("not JSON");
    }
  }

  String type() {
    return text("type");
  }

  LinkAdmitter.Credentials credentials() {
    if (!type().equals("hello")) {
      throw new BadViewerMessage("no hello");
    }
    return new LinkAdmitter.Credentials(secret("token"), optional("passcode"), optional("ticket"));
  }

  /** The number by which the page wants to hear that this message has arrived. */
  OptionalInt serial() {
    return json.has("serial")
        ? OptionalInt.of(whole("serial", 0, Integer.MAX_VALUE))
        : OptionalInt.empty();
  }

  Input input() {
    return json.has("scene") ? new Input.Aimed(text("scene"), bareInput()) : bareInput();
  }

  private Input bareInput() {
    return switch (type()) {
      case "pointer" ->
          new Input.Pointer(
              action(),
              pixels("x"),
              pixels("y"),
              whole("button", 0, 2),
              whole("clicks", 0, 3),
              modifiers());
      case "wheel" -> new Input.Wheel(pixels("x"), pixels("y"), pixels("deltaX"), pixels("deltaY"));
      case "key" -> key();
      case "text" -> new Input.Text(secret("text"));
      case "paste" -> new Input.Paste(secret("text"));
      case "resize" ->
          new Input.Resize(
              whole("width", 100, MAX_VIEWPORT),
              whole("height", 100, MAX_VIEWPORT),
              number("scale", 1, 2));
      case "showTab" -> new Input.ShowTab(text("id"));
      case "closeTab" -> new Input.CloseTab(text("id"));
      case "back" -> new Input.Back();
      case "forward" -> new Input.Forward();
      case "openPicker" -> new Input.OpenPicker();
      case "signIn" -> new Input.SignIn(text("id"), secret("username"), secret("password"));
      case "reload" -> new Input.Reload();
      case "answer" ->
          new Input.Answer(text("id"), json.path("accept").asBoolean(), secret("text"));
      case "choose" -> new Input.Choose(text("id"), whole("index", -1, Integer.MAX_VALUE));
      case "fill" -> fill();
      default -> throw new BadViewerMessage("bad type");
    };
  }

  /** False unless it is given as true. */
  boolean flag(String name) {
    return json.path(name).booleanValue();
  }

  String text(String name) {
    if (!json.path(name).isTextual()) {
      throw new BadViewerMessage("bad " + name);
    }
    return json.path(name).textValue();
  }

  private Input key() {
    if (action() == Input.Action.MOVE || text("key").length() > 32 || text("code").length() > 32) {
      throw new BadViewerMessage("bad key");
    }
    return new Input.Key(
        action(), text("key"), text("code"), whole("keyCode", 0, 255), modifiers());
  }

  private Input fill() {
    JsonNode listed = json.path("entries");
    if (!listed.isArray() || listed.size() > MAX_ENTRIES) {
      throw new BadViewerMessage("bad entries");
    }
    List<Input.Entry> entries = new ArrayList<>();
    for (JsonNode each : listed) {
      Incoming entry = new Incoming(each);
      entries.add(new Input.Entry(entry.text("id"), entry.secret("value")));
    }
    return new Input.Fill(entries);
  }

  private Input.Action action() {
    return switch (text("action")) {
      case "move" -> Input.Action.MOVE;
      case "down" -> Input.Action.DOWN;
      case "up" -> Input.Action.UP;
      default -> throw new BadViewerMessage("bad action");
    };
  }

  private Secret secret(String name) {
    return Secret.of(text(name));
  }

  private @Nullable Secret optional(String name) {
    return json.hasNonNull(name) ? secret(name) : null;
  }

  private int modifiers() {
    return whole("modifiers", 0, 15);
  }

  private double pixels(String name) {
    return number(name, -MAX_PIXELS, MAX_PIXELS);
  }

  private int whole(String name, int least, int most) {
    return (int) number(name, least, most);
  }

  private double number(String name, int least, int most) {
    JsonNode value = json.path(name);
    if (!value.isNumber() || value.doubleValue() < least || value.doubleValue() > most) {
      throw new BadViewerMessage("bad " + name);
    }
    return value.doubleValue();
  }
}
