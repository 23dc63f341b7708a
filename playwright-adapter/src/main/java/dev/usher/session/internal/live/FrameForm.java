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
    String group = Json.text(Json.child(json, "group"), "id");
    List<ViewUpdate.Option> options =
        Json.items(json, "options").stream()
            .map(JsonElement::getAsJsonObject)
            .map(
                option ->
                    new ViewUpdate.Option(
                        Json.text(option, "label"),
                        Json.text(option, "group"),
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
        new ViewUpdate.Group(
            group.isEmpty() ? "" : handle.id() + "/" + group,
            Json.text(Json.child(json, "group"), "label")),
        new ViewUpdate.Limits(
            (int) number(json, "length"),
            Json.text(json, "min"),
            Json.text(json, "max"),
            Json.text(json, "step")),
        box(json, left, top));
  }

  /** This document's own part of the form. */
  CompletableFuture<ViewUpdate.Form> read(double left, double top) {
    return ask("read")
        .thenApply(JsonElement::getAsJsonObject)
        .thenApply(
            json ->
                new ViewUpdate.Form(
                    Json.items(json, "fields").stream()
                        .map(field -> field(field.getAsJsonObject(), left, top))
                        .toList(),
                    Json.items(json, "grips").stream()
                        .map(JsonElement::getAsJsonObject)
                        .map(
                            grip ->
                                new ViewUpdate.Grip(
                                    box(grip, left, top), Json.flag(grip, "anyWay")))
                        .toList(),
                    Json.flag(json, "wide")));
  }

  private static ViewUpdate.Box box(JsonObject json, double left, double top) {
    return new ViewUpdate.Box(
        left + number(json, "x"),
        top + number(json, "y"),
        number(json, "width"),
        number(json, "height"));
  }

  private static boolean isSecret(JsonObject attributes) {
    return SecretNames.isSecretField(
        attributes.keySet().stream()
            .collect(Collectors.toMap(name -> name, name -> Json.text(attributes, name))));
  }

  /** What the secret fields hold, and any card number in another field. */
  CompletableFuture<List<Secret>> secrets() {
    return ask("allFields")
        .thenApply(
            fields ->
                fields.getAsJsonArray().asList().stream()
                    .map(JsonElement::getAsJsonObject)
                    .filter(
                        field ->
                            isSecret(Json.child(field, "attributes"))
                                || SecretNames.isCardNumber(Json.text(field, "value")))
                    .map(field -> Secret.of(Json.text(field, "value")))
                    .toList());
  }

  static double number(JsonObject json, String name) {
    return json.get(name) instanceof JsonPrimitive value && value.isNumber()
        ? value.getAsDouble()
        : 0;
  }

  FrameHandle frame() {
    return frame;
  }

  /** Gives a field the focus and selects its text. False if it cannot have the focus. */
  CompletableFuture<Boolean> select(ViewUpdate.Field field) {
    return ask("select", idOf(field)).thenApply(JsonElement::getAsBoolean);
  }

  CompletableFuture<Boolean> took(ViewUpdate.Field field, Secret typed) {
    return ask("took", idOf(field), typed.reveal()).thenApply(JsonElement::getAsBoolean);
  }

  private static String idOf(ViewUpdate.Field field) {
    return field.id().substring(field.id().indexOf('/') + 1);
  }

  /** Text goes in as real input, since many pages ignore a value that a script has set. */
  CompletableFuture<?> set(ViewUpdate.Field field, Secret value) {
    String id = idOf(field);
    if (List.of("select", "select-multiple", "checkbox", "radio").contains(field.type())) {
      return ask("pick", id, value.reveal());
    }
    return handle
        .evaluateHandle(CALL, List.of("element", id))
        .thenCompose(
            element ->
                element
                    .fill(value, Pacing.LIMIT)
                    .whenComplete((done, failure) -> element.dispose()));
  }

  void close() {
    handle.dispose();
  }
}
