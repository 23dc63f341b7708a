package dev.usher.internal;

import java.math.BigInteger;
import java.util.Optional;
import okhttp3.HttpUrl;

/** Reads a URL as a browser does. */
public final class WebUrls {
  private static final String NUMBER = "(0x\\p{XDigit}*|\\d+)";

  private WebUrls() {}

  /**
   * An http or https URL, with an IPv4 address such as {@code 127.1} or {@code 0x7f.0.0.1} written
   * out.
   */
  public static Optional<HttpUrl> parse(String text) {
    HttpUrl url = HttpUrl.parse(text);
    // OkHttp turns some names that no browser takes into punycode that it then refuses itself.
    if (url != null && url.host().contains("xn--") && HttpUrl.parse(url.toString()) == null) {
      return Optional.empty();
    }
    if (url == null || !url.host().matches(NUMBER + "(\\." + NUMBER + "){0,3}\\.?")) {
      return Optional.ofNullable(url);
    }
    return dotted(url.host()).map(host -> url.newBuilder().host(host).build());
  }

  /** The last number fills all the bytes that the others leave. */
  private static Optional<String> dotted(String host) {
    String[] parts = host.replaceFirst("\\.$", "").split("\\.", -1);
    long address = 0;
    for (int i = 0; i < parts.length; i++) {
      int bits = i < parts.length - 1 ? 8 : 32 - 8 * i;
      String part = parts[i];
      if (part.matches("0\\d*[89]\\d*")) {
        return Optional.empty();
      }
      BigInteger number =
          part.startsWith("0x")
              ? new BigInteger("0" + part.substring(2), 16)
              : new BigInteger(part, part.startsWith("0") ? 8 : 10);
      if (number.bitLength() > bits) {
        return Optional.empty();
      }
      address = (address << bits) | number.longValue();
    }
    return Optional.of(
        (address >> 24)
            + "."
            + ((address >> 16) & 255)
            + "."
            + ((address >> 8) & 255)
            + "."
            + (address & 255));
  }
}
