package dev.usher.adapters.internal.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.adapters.internal.yaml.Node;
import dev.usher.token.Response;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.select.QueryParser;
import org.jsoup.select.Selector;
import org.jspecify.annotations.Nullable;

/** A response as a browser would see it: its HTML, parsed when first needed, and its links. */
public final class FetchedPage {
  private final Response response;
  private @Nullable Document document;

  public FetchedPage(Response response) {
    this.response = response;
  }

  /** Checks, at load, a CSS selector that will be given to {@link #first}. */
  public static String selector(String css, Node at) {
    if (css.contains("${")) {
      throw at.error("cannot hold a variable, since it is a selector.");
    }
    try {
      QueryParser.parse(css);
      return css;
    } catch (Selector.SelectorParseException | IllegalArgumentException e) {
      throw at.error("is not a valid CSS selector: " + e.getMessage());
    }
  }

  public Response response() {
    return response;
  }

  /** Whether it is a page to read. A redirect's body is not, since a browser never shows it. */
  public boolean isHtml() {
    boolean declared =
        response.header("Content-Type").orElse("").toLowerCase(Locale.ROOT).contains("html");
    return redirect().isEmpty() && (declared || response.body().stripLeading().startsWith("<"));
  }

  /** The HTML, in the character set that its header or its own {@code <meta>} names. */
  public Document document() {
    if (document == null) {
      MediaType type = MediaType.parse(response.header("Content-Type").orElse(""));
      Document read = parse(type == null ? null : type.charset(null));
      Charset asBrowsers = WebCharsets.forPage(read.charset());
      document = asBrowsers.equals(read.charset()) ? read : parse(asBrowsers);
    }
    return document;
  }

  private Document parse(@Nullable Charset charset) {
    try {
      String name = charset == null ? null : charset.name();
      return Jsoup.parse(new ByteArrayInputStream(response.bytes()), name, response.url());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The body as text. */
  public String text() {
    return isHtml() ? new String(response.bytes(), document().charset()) : response.body();
  }

  /** A link in the HTML as an absolute URL, by the page's {@code <base>} if it has one. */
  String link(String href) {
    HttpUrl base = isHtml() ? HttpUrl.parse(document().baseUri()) : null;
    return base == null ? resolve(href) : Objects.toString(base.resolve(href), href);
  }

  public Optional<Element> first(String css) {
    return Optional.ofNullable(document().selectFirst(css));
  }

  /** The {@code Location} header, made absolute. */
  Optional<String> location() {
    return response.header("Location").map(this::resolve);
  }

  /** Where it leads, if it is a redirect. */
  public Optional<String> redirect() {
    return location().filter(unused -> response.status() / 100 == 3);
  }

  /** A link of this page's as an absolute URL. One that is not http or https is left as it is. */
  public String resolve(String link) {
    HttpUrl url = HttpUrl.get(response.url()).resolve(link);
    return url == null ? link : url.toString();
  }

  /** A query parameter of the {@code Location} header or, if there is none, of the page's URL. */
  public Optional<String> query(String name) {
    return parameter(response.header("Location").orElse(response.url()), name);
  }

  /** A query parameter of any URL. */
  public static Optional<String> parameter(String whole, String name) {
    // Read by hand, since a native app's redirect has a scheme that HttpUrl refuses.
    String url = whole.split("#", -1)[0];
    for (String pair : url.substring(url.indexOf('?') + 1).split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2 && decode(parts[0]).equals(name)) {
        return Optional.of(decode(parts[1]));
      }
    }
    return Optional.empty();
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }
}
