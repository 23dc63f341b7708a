package dev.usher.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.JsonStrings;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a tool hands back to the model: text, an image with a caption, or an error. Immutable. */
public final class ToolResult {
  private final String text;
  private final byte @Nullable [] png;
  private final boolean error;
  private final boolean redacted;
  private final @Nullable Secret link;
  private final String textWithoutLink;

  private ToolResult(String text, byte @Nullable [] png, boolean error, boolean redacted) {
    this.redacted = redacted;
    link = null;
    textWithoutLink = text;
    this.text = text;
    this.png = png;
    this.error = error;
  }

  /** A handoff's description, with its link as {@code url}. */
  ToolResult(ObjectNode handoff, Secret link) {
    this.link = link;
    textWithoutLink = handoff.toString();
    text = handoff.deepCopy().put("url", link.reveal()).toString();
    png = null;
    error = false;
    redacted = true;
  }

  /** A result of text, usually JSON. */
  public static ToolResult text(String text) {
    return new ToolResult(text, null, false, false);
  }

  /** A PNG image, and text that goes with it. */
  public static ToolResult image(String caption, byte[] png) {
    return new ToolResult(caption, png.clone(), false, false);
  }

  static ToolResult json(JsonNode json) {
    return new ToolResult(json.toString(), null, false, true);
  }

  static ToolResult error(ErrorCode code, String message) {
    return new ToolResult(code + ": " + message, null, true, true);
  }

  /** Whether Usher wrote it, and so has left out what must not be shown. */
  boolean isRedacted() {
    return redacted;
  }

  ToolResult withText(UnaryOperator<String> change) {
    String changed = change.apply(text);
    return changed.equals(text) ? this : new ToolResult(changed, png, error, redacted);
  }

  /** The same result with a remark: a further field of its JSON, or else a last line. */
  ToolResult noting(String name, String remark) {
    UnaryOperator<String> add =
        before ->
            JsonStrings.parse(before).orElse(null) instanceof ObjectNode fields
                ? fields.put(name, remark).toString()
                : before + "\n" + remark;
    return link == null
        ? withText(add)
        : new ToolResult(
            (ObjectNode) JsonStrings.parse(add.apply(textWithoutLink)).orElseThrow(), link);
  }

  /** The text. An error's starts with its code, as in {@code not_found: ...}. */
  public String text() {
    return text;
  }

  /** The image, if there is one. */
  public Optional<byte[]> png() {
    return Optional.ofNullable(png).map(byte[]::clone);
  }

  /**
   * The takeover link that the text asks the model to pass on, if there is one. A host that can
   * show it to the user itself does so, and gives the model {@link #withoutLink()}.
   */
  public Optional<Secret> link() {
    return Optional.ofNullable(link);
  }

  /** The same result, with no {@link #link()} in its text. */
  public ToolResult withoutLink() {
    return link == null ? this : text(textWithoutLink);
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
