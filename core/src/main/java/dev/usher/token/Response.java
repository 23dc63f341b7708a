package dev.usher.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.QuietJson;
import dev.usher.secret.Secret;
import java.util.Optional;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A server's whole answer to a {@link Request}. {@link #toString()} shows no header or body. */
public final class Response {
  private final HttpUrl url;
  private final int status;
  final Headers headers;
  private final String body;
  private final byte[] bytes;
  private @Nullable JsonNode tree;

  Response(HttpUrl url, int status, Headers headers, String body, byte[] bytes) {
    this.url = url;
    this.status = status;
    this.headers = headers;
    this.body = body;
    this.bytes = bytes;
  }

  /** A made-up answer for an {@link AdapterTester}, which gives it the request's URL. */
  public static Response of(int status, String body) {
    return new Response(
        HttpUrl.get("http://localhost/"), status, Headers.of(), body, body.getBytes(UTF_8));
  }

  /** A copy of this answer with one more header. */
  public Response withHeader(String name, String value) {
    return new Response(
        url, status, headers.newBuilder().addUnsafeNonAscii(name, value).build(), body, bytes);
  }

  /** The URL that answered: the request's, or the last of the redirects that were followed. */
  public String url() {
    return url.toString();
  }

  /** The status code. */
  public int status() {
    return status;
  }

  /** The last header of this name, in any case. */
  public Optional<String> header(String name) {
    return Optional.ofNullable(headers.get(name));
  }

  /** The body, decoded as its {@code Content-Type} says, or else as UTF-8. */
  public String body() {
    return body;
  }

  /** A copy of the body as it was sent, for a page that names its character set itself. */
  public byte[] bytes() {
    return bytes.clone();
  }

  /**
   * What the body has at a JSON Pointer such as {@code /user/id}: a string's own text, or any other
   * value as JSON. Empty if the body is not JSON, or the value is missing or null.
   */
  public Optional<String> json(String pointer) {
    if (!pointer.isEmpty() && !pointer.startsWith("/")) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG, "A JSON Pointer starts with a slash: write /" + pointer + ".");
    }
    JsonNode node = tree().at(JsonPointer.compile(pointer));
    if (node.isMissingNode() || node.isNull()) {
      return Optional.empty();
    }
    return Optional.of(node.isTextual() ? node.textValue() : node.toString());
  }

  /** As {@link #json(String)}, for a token. */
  public Optional<Secret> secret(String pointer) {
    return json(pointer).map(Secret::of);
  }

  private JsonNode tree() {
    if (tree == null) {
      tree = QuietJson.parse(body).orElse(MissingNode.getInstance());
    }
    return tree;
  }

  @Override
  public String toString() {
    String type = header("Content-Type").map(t -> " (" + t.split(";", -1)[0] + ")").orElse("");
    return status + type + " from " + Request.shown(url);
  }
}
