package dev.usher.tools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.ErrorCode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a tool hands back to the model: text, an image with a caption, or an error. Immutable. */
public final class ToolResult {
  private final String text;
  private final byte @Nullable [] png;
  private final boolean error;

  private ToolResult(String text, byte @Nullable [] png, boolean error) {
    this.text = text;
    this.png = png;
    this.error = error;
  }

  /** A result of text, usually JSON. */
  public static ToolResult text(String text) {
    return new ToolResult(text, null, false);
  }

  /** A PNG image, and text that goes with it. */
  public static ToolResult image(String caption, byte[] png) {
    return new ToolResult(caption, png.clone(), false);
  }

  static ToolResult json(JsonNode json) {
    return text(json.toString());
  }

  static ToolResult error(ErrorCode code, String message) {
    return new ToolResult(code + ": " + message, null, true);
  }

  /** The text. An error's starts with its code, as in {@code not_found: ...}. */
  public String text() {
    return text;
  }

  /** The image, if there is one. */
  public Optional<byte[]> png() {
    return Optional.ofNullable(png).map(byte[]::clone);
  }

  /** Whether the call failed. */
  public boolean isError() {
    return error;
  }

  @Override
  public String toString() {
    return "ToolResult[" + (error ? "error, " : "") + text.length() + " characters]";
  }
}
