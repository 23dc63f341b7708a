package dev.usher.net;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.WebUrls;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * The scheme, host and port of an http or https URL. It prints as a browser's {@code
 * location.origin} does: lower case, in punycode, with no default port and no trailing slash.
 */
public final class Origin {
  private static final Pattern LOOPBACK =
      Pattern.compile("(.+\\.)?localhost|127(\\.\\d{1,3}){3}|::1");

  private final HttpUrl root;
  private final String text;

  private Origin(HttpUrl url) {
    root = new HttpUrl.Builder().scheme(url.scheme()).host(url.host()).port(url.port()).build();
    String withSlash = root.toString();
    text = withSlash.substring(0, withSlash.length() - 1);
  }

  /**
   * The origin of a URL.
   *
   * @throws UsherException {@code invalid_argument} if it is not an http or https URL
   */
  public static Origin of(String url) {
    // The text is not echoed: a URL may carry a password or a token.
    return parse(url)
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.INVALID_ARGUMENT,
                    "An origin must be an http or https URL, such as https://app.example.com."));
  }

  /** The origin of a URL, as {@link #of(String)} gives it. */
  public static Origin of(URI url) {
    return of(url.toString());
  }

  /** The origin of a URL, or nothing if it is not an http or https URL. */
  public static Optional<Origin> parse(String url) {
    return WebUrls.parse(url).map(Origin::new);
  }

  /** Either {@code http} or {@code https}. */
  public String scheme() {
    return root.scheme();
  }

  /** The host name or address; an IPv6 address has no brackets. */
  public String host() {
    return root.host();
  }

  /** The port, also when it is the scheme's default. */
  public int port() {
    return root.port();
  }

  /** Whether the host is {@code localhost} or a loopback address. No name is looked up. */
  public boolean isLoopback() {
    return LOOPBACK.matcher(host()).matches();
  }

  /** Whether a browser would treat it as a secure context: https, or loopback. */
  public boolean isSecure() {
    return root.isHttps() || isLoopback();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Origin that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
