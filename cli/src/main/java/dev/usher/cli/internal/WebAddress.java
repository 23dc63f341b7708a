package dev.usher.cli.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import okhttp3.HttpUrl;

/** A URL from the command line, read as leniently as a browser reads one. */
public final class WebAddress {
  private WebAddress() {}

  public static HttpUrl parse(String text) {
    HttpUrl url = HttpUrl.parse(text);
    if (url == null || !url.password().isEmpty()) {
      // The text is not echoed: it may carry a password or a token.
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "A URL must start with http:// or https://, and hold no password.");
    }
    return url;
  }
}
