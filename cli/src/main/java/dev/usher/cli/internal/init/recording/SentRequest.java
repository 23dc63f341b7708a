package dev.usher.cli.internal.init.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.secret.Secret;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A request that the browser made. */
public final class SentRequest {
  /** A secret that is shorter could be part of any text by chance. */
  public static final int SHORTEST_EMBEDDED = 8;

  private static final Pattern MULTIPART_FIELD =
      Pattern.compile("; name=\"([^\"]*)\"\r\n\r\n(.*?)\r\n--", Pattern.DOTALL);
  private static final Pattern BROWSERS_OWN =
      Pattern.compile(
          "(?i)accept(-.*)?|cache-control|content-.*|cookie|origin|pragma|priority|referer|sec-.*"
              + "|upgrade-insecure-requests|user-agent|baggage|sentry-trace|trace(parent|state)");

  public final String method;
  public final HttpUrl url;
  public final Headers headers;

  /** Whether it loads a page, as a link or a form does, and was not made by a script. */
  public final boolean navigation;

  public final boolean isJson;

  /** The JSON body, or a form's fields as an object. */
  public final JsonNode body;

  public SentRequest(String method, HttpUrl url, Headers headers, boolean navigation, String body) {
    this.method = method;
    this.url = url;
    this.headers = headers;
    this.navigation = navigation;
    Optional<JsonNode> json = JsonTrees.parse(body);
    this.isJson = json.isPresent();
    this.body = json.orElseGet(() -> fields(headers.get("Content-Type"), body));
  }

  public boolean isGet() {
    return method.equals("GET");
  }

  /** Whether the body, the query or a header holds this value. */
  public boolean carries(Secret secret) {
    String value = secret.reveal();
    return values()
        .anyMatch(
            sent -> value.length() < SHORTEST_EMBEDDED ? sent.equals(value) : sent.contains(value));
  }

  private Stream<String> values() {
    return Stream.of(
            JsonTrees.nodes(body).values().stream().map(JsonNode::asText),
            url.queryParameterNames().stream().map(url::queryParameter).filter(Objects::nonNull),
            ownHeaders().values().stream())
        .flatMap(values -> values);
  }

  /** The headers that the page's script chose, as opposed to the browser. */
  public Map<String, String> ownHeaders() {
    Map<String, String> own = new TreeMap<>();
    for (String name : headers.names()) {
      if (!BROWSERS_OWN.matcher(name).matches()) {
        own.put(name, Objects.requireNonNull(headers.get(name)));
      }
    }
    return own;
  }

  private static JsonNode fields(@Nullable String type, String body) {
    ObjectNode fields = JsonNodeFactory.instance.objectNode();
    if (type != null && type.startsWith("multipart/")) {
      MULTIPART_FIELD.matcher(body).results().forEach(it -> fields.put(it.group(1), it.group(2)));
    } else if (!body.isEmpty()) {
      HttpUrl parsed = new HttpUrl.Builder().scheme("http").host("form").encodedQuery(body).build();
      for (int i = 0; i < parsed.querySize(); i++) {
        fields.put(
            parsed.queryParameterName(i),
            Objects.requireNonNullElse(parsed.queryParameterValue(i), ""));
      }
    }
    return fields;
  }
}
