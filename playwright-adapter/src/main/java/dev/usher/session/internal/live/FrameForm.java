package dev.usher.session.internal.live;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.internal.Resources;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.SecretNames;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.ScriptHandle;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** The fields of one document, through a handle on {@code form.page.js} that dies with it. */
final class FrameForm {
  private static final String FORM = Resources.text(FrameForm.class, "form.page.js");
  private static final String CALL = Resources.text(FrameForm.class, "call.page.js");

  private final FrameHandle frame;
  private final ScriptHandle handle;

  private FrameForm(FrameHandle frame, ScriptHandle handle) {
    this.frame = frame;
    this.handle = handle;
  }

  static CompletableFuture<FrameForm> open(FrameHandle frame) {
    return frame
        .evaluateHandle(FORM, JsonNull.INSTANCE)
        .thenApply(handle -> new FrameForm(frame, handle));
  }

  /** Calls a method of the script's object. */
  CompletableFuture<JsonElement> ask(Object... methodAndArguments) {
    return handle.evaluate(CALL, List.of(methodAndArguments));
  }

  /** The handle's guid is the document's part of a field's id, so no id outlives its document. */
  boolean owns(ViewUpdate.Field field) {
    return field.id().startsWith(handle.id() + "/");
  }

  /** A field as the script described it, moved by the frame's place in the top viewport. */
  ViewUpdate.Field field(JsonObject json, double left, double top) {
    JsonObject attributes = Json.child(json, "attributes");
    boolean secret = isSecret(attributes);
    List<ViewUpdate.Option> options =
        Json.items(json, "options").stream()
            .map(JsonElement::getAsJsonObject)
            .map(
                option ->
                    new ViewUpdate.Option(
                        Json.text(option, "label"),
                        Json.flag(option, "selected"),
                        Json.flag(option, "disabled")))
            .toList();
    return new ViewUpdate.Field(
        handle.id() + "/" + Json.text(json, "id"),
        LiveFrames.originText(frame),
        Json.text(attributes, "label"),
        Json.text(attributes, "type"),
        Json.text(attributes, "autocomplete"),
        Json.text(json, "inputMode"),
        secret ? "" : Json.text(json, "value"),
        secret,
        options,
        new ViewUpdate.Box(
            left + number(json, "x"),
            top + number(json, "y"),
            number(json, "width"),
            number(json, "height")));
  }

  private static boolean isSecret(JsonObject attributes) {
    return SecretNames.isSecretField(
        attributes.keySet().stream()
            .collect(Collectors.toMap(name -> name, name -> Json.text(attributes, name))));
  }

  /** What the secret fields hold. */
  CompletableFuture<List<Secret>> secrets() {
    return ask("allFields")
        .thenApply(
            fields ->
                fields.getAsJsonArray().asList().stream()
                    .map(JsonElement::getAsJsonObject)
                    .filter(field -> isSecret(Json.child(field, "attributes")))
                    .map(field -> Secret.of(Json.text(field, "value")))
                    .toList());
  }

  static double number(JsonObject json, String name) {
    return json.get(name) instanceof JsonPrimitive value && value.isNumber()
        ? value.getAsDouble()
        : 0;
  }

  /** Text goes in as real input, since many pages ignore a value that a script has set. */
  CompletableFuture<?> fill(ViewUpdate.Field field, Secret value) {
    String id = field.id().substring(field.id().indexOf('/') + 1);
    if (List.of("select", "checkbox", "radio").contains(field.type())) {
      return ask("pick", id, value.reveal());
    }
    return handle
        .evaluateHandle(CALL, List.of("element", id))
        .thenCompose(
            element ->
                element
                    .fill(value, LiveFrames.PATIENCE)
                    .whenComplete((done, failure) -> element.dispose()));
  }

  void close() {
    handle.dispose();
  }
}
