package dev.usher.token;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.WebUrls;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP request that a flow wants sent. Its setters change it and return it.
 *
 * <p>A value may be a {@link String}, a {@link Secret}, a number or a boolean. Pass it as typed: it
 * is encoded for where it lands. {@link #toString()} shows no query, header or body.
 */
public final class Request {
  private static final String FORM = "application/x-www-form-urlencoded";

  final String method;
  final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  HttpUrl url;
  String name = "";
  String contentType = "";
  String body = "";
  Charset charset = StandardCharsets.UTF_8;
  boolean followsRedirects;
  boolean loadsPage;

  private Request(String method, String url) {
    HttpUrl parsed = WebUrls.parse(url).orElse(null);
    if (parsed == null) {
      // The text is not echoed: a URL may carry a token.
      throw invalid("A request's URL must start with http:// or https://. Correct the adapter.");
    }
    this.method = method;
    this.url = parsed;
  }

  /** A GET. */
  public static Request get(String url) {
    return new Request("GET", url);
  }

  /** A POST, with an empty body until one is set. */
  public static Request post(String url) {
    return new Request("POST", url);
  }

  /** Names the step, for errors and {@code usher check}. */
  public Request named(String step) {
    name = step;
    return this;
  }

  /** Adds a query parameter. */
  public Request query(String key, Object value) {
    url = url.newBuilder().addQueryParameter(key, text(value)).build();
    return this;
  }

  /** Sets a header. It is not passed on when a redirect leads to another origin. */
  public Request header(String header, Object value) {
    String text = text(value);
    if (!header.matches("[!-9;-~]+") || text.chars().anyMatch(c -> c != '\t' && c < ' ')) {
      throw invalid("The header " + header + " has a malformed name, or a control character.");
    }
    headers.put(header, text);
    return this;
  }

  /** Sets the {@code Authorization} header to a bearer token. */
  public Request bearer(Secret token) {
    return header("Authorization", "Bearer " + token.reveal());
  }

  /** Adds a form field: to the body of a POST or, as a browser does, to the query of a GET. */
  public Request field(String key, Object value) {
    if (method.equals("GET")) {
      return query(key, value);
    }
    String earlier = contentType.equals(FORM) ? body + "&" : "";
    return body(FORM, earlier + formEncoded(key) + "=" + formEncoded(text(value)));
  }

  /** Sets a JSON body. Maps, lists, values and nulls may nest. */
  public Request json(Object value) {
    return body("application/json", tree(value).toString());
  }

  /** Sets a body that is already encoded. It is sent as UTF-8. */
  public Request body(String type, String content) {
    return body(type, content, StandardCharsets.UTF_8);
  }

  /** As {@link #body(String, String)}, for a server that reads another character set. */
  public Request body(String type, String content, Charset encoding) {
    if (method.equals("GET")) {
      throw invalid("A GET cannot have a body. Make " + this + " a POST.");
    }
    contentType = type;
    body = content;
    charset = encoding;
    return this;
  }

  /** Follows redirects, so that the flow gets only the last response. */
  public Request followRedirects() {
    followsRedirects = true;
    return this;
  }

  /**
   * Sends it as a browser loads a page or submits a form, and not as a script calls an API. Some
   * servers show their login page only to such a request.
   */
  public Request asPage() {
    loadsPage = true;
    return this;
  }

  /** {@code GET} or {@code POST}. */
  public String method() {
    return method;
  }

  /** The whole URL. Its query may hold a secret. */
  public String url() {
    return url.toString();
  }

  /** A copy of the headers, with the body's type, by names in any case. They may hold a secret. */
  public Map<String, String> headers() {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (!contentType.isEmpty()) {
      all.put("Content-Type", contentType.replaceAll("\\p{Cntrl}", " "));
    }
    all.putAll(headers);
    return all;
  }

  /** The encoded body, or an empty string. It may hold a secret. */
  public String body() {
    return body;
  }

  /** The step that sends this request and gives its response to {@code flow}. */
  public Step.Send then(Flow flow) {
    return new Step.Send(this, flow);
  }

  /** What a browser sends next on a redirect. */
  Request redirectedTo(HttpUrl target, boolean keepsMethod) {
    Request next = new Request(keepsMethod ? method : "GET", target.toString()).followRedirects();
    next.loadsPage = loadsPage;
    if (next.origin().equals(origin())) {
      next.headers.putAll(headers);
    }
    if (keepsMethod) {
      next.contentType = contentType;
      next.body = body;
      next.charset = charset;
    } else {
      next.headers.remove("Content-Type");
    }
    return next;
  }

  private Origin origin() {
    return Origin.of(url.toString());
  }

  private static String formEncoded(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  private static String text(Object value) {
    return value instanceof Secret secret ? secret.reveal() : value.toString();
  }

  private static JsonNode tree(@Nullable Object value) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (value == null) {
      return nodes.nullNode();
    }
    if (value instanceof Map<?, ?> map) {
      ObjectNode object = nodes.objectNode();
      map.forEach((key, item) -> object.set(text(key), tree(item)));
      return object;
    }
    if (value instanceof Iterable<?> items) {
      ArrayNode array = nodes.arrayNode();
      items.forEach(item -> array.add(tree(item)));
      return array;
    }
    if (value instanceof Boolean flag) {
      return nodes.booleanNode(flag);
    }
    return value instanceof Number
        ? nodes.numberNode(new BigDecimal(value.toString()))
        : nodes.textNode(text(value));
  }

  private static UsherException invalid(String message) {
    return new UsherException(ErrorCode.INVALID_CONFIG, message);
  }

  /** A URL without the parts that commonly hold a secret. */
  static String shown(HttpUrl url) {
    return url.newBuilder().username("").password("").query(null).fragment(null).toString();
  }

  @Override
  public String toString() {
    return method + " " + shown(url);
  }
}
