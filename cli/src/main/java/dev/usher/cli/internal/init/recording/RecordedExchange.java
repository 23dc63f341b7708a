package dev.usher.cli.internal.init.recording;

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
public final class RecordedExchange implements Comparable<RecordedExchange> {
  public final SentRequest request;

  private final int position;
  private final List<Hop> hops = new ArrayList<>();
  private final Map<String, String> cookiesSet;
  private String body = "";
  private JsonNode json = MissingNode.getInstance();
  private @Nullable Document html;

  /** One answer on the way. */
  public static final class Hop {
    public final HttpUrl url;
    public final int status;
    final Headers headers;

    public Hop(HttpUrl url, int status, Headers headers) {
      this.url = url;
      this.status = status;
      this.headers = headers;
    }

    /** Where it redirects to. */
    public Optional<HttpUrl> target() {
      return Optional.ofNullable(status / 100 == 3 ? headers.get("Location") : null)
          .map(url::resolve);
    }

    public String contentType() {
      return String.valueOf(headers.get("Content-Type"));
    }
  }

  /**
   * @param cookiesSet filled in by the recorder, which hears of cookies apart from the answers
   */
  public RecordedExchange(int position, SentRequest request, Map<String, String> cookiesSet) {
    this.cookiesSet = cookiesSet;
    this.position = position;
    this.request = request;
  }

  public void add(Hop hop) {
    hops.add(hop);
  }

  public void end(String text) {
    body = text;
    json = JsonTrees.parse(text).orElse(MissingNode.getInstance());
    if (json.isMissingNode() && last().contentType().contains("html")) {
      html = Jsoup.parse(text, last().url.toString());
    }
  }

  public Hop first() {
    return hops.get(0);
  }

  public Hop last() {
    return hops.get(hops.size() - 1);
  }

  public boolean wasRedirected() {
    return first().target().isPresent();
  }

  public Map<String, String> cookiesSet() {
    return cookiesSet;
  }

  String body() {
    return body;
  }

  /** The body as JSON, or a missing node. */
  public JsonNode json() {
    return json;
  }

  public Optional<Document> html() {
    return Optional.ofNullable(html);
  }

  /** Whether the page, as the server sent it, has a match. */
  public boolean shows(String selector) {
    try {
      return html != null && !html.select(selector).isEmpty();
    } catch (Selector.SelectorParseException e) {
      // One of Playwright's own selectors, which needs a browser.
      return false;
    }
  }

  public boolean isBefore(RecordedExchange other) {
    return position < other.position;
  }

  @Override
  public int compareTo(RecordedExchange other) {
    return Integer.compare(position, other.position);
  }
}
