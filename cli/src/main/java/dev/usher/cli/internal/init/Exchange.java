package dev.usher.cli.internal.init;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.select.Selector;
import org.jspecify.annotations.Nullable;

/** A request, the redirects that followed it, and the answer at their end. */
final class Exchange implements Comparable<Exchange> {
  final Sent request;

  private final int position;
  private final List<Hop> hops = new ArrayList<>();
  private final Map<String, String> cookiesSet;
  private String body = "";
  private JsonNode json = MissingNode.getInstance();
  private @Nullable Document html;

  /** One answer on the way. */
  static final class Hop {
    final HttpUrl url;
    final int status;
    final Headers headers;

    Hop(HttpUrl url, int status, Headers headers) {
      this.url = url;
      this.status = status;
      this.headers = headers;
    }

    /** Where it redirects to. */
    Optional<HttpUrl> target() {
      return Optional.ofNullable(status / 100 == 3 ? headers.get("Location") : null)
          .map(url::resolve);
    }

    String contentType() {
      return String.valueOf(headers.get("Content-Type"));
    }
  }

  /**
   * @param cookiesSet filled in by the recorder, which hears of cookies apart from the answers
   */
  Exchange(int position, Sent request, Map<String, String> cookiesSet) {
    this.cookiesSet = cookiesSet;
    this.position = position;
    this.request = request;
  }

  void add(Hop hop) {
    hops.add(hop);
  }

  void end(String text) {
    body = text;
    json = JsonTrees.parse(text).orElse(MissingNode.getInstance());
    if (json.isMissingNode() && last().contentType().contains("html")) {
      html = Jsoup.parse(text, last().url.toString());
    }
  }

  Hop first() {
    return hops.get(0);
  }

  Hop last() {
    return hops.get(hops.size() - 1);
  }

  boolean wasRedirected() {
    return first().target().isPresent();
  }

  Map<String, String> cookiesSet() {
    return cookiesSet;
  }

  String body() {
    return body;
  }

  /** The body as JSON, or a missing node. */
  JsonNode json() {
    return json;
  }

  Optional<Document> html() {
    return Optional.ofNullable(html);
  }

  /** Whether the page, as the server sent it, has a match. */
  boolean shows(String selector) {
    try {
      return html != null && !html.select(selector).isEmpty();
    } catch (Selector.SelectorParseException e) {
      // One of Playwright's own selectors, which needs a browser.
      return false;
    }
  }

  boolean isBefore(Exchange other) {
    return position < other.position;
  }

  @Override
  public int compareTo(Exchange other) {
    return Integer.compare(position, other.position);
  }
}
