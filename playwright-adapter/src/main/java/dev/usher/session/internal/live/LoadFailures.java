package dev.usher.session.internal.live;

import dev.usher.session.internal.protocol.FrameHandle;
import java.util.List;
import java.util.Map;

/** Says why a tab shows no page, since a browser with no window draws no page of its own for it. */
final class LoadFailures {
  /** By a part of Chromium's name for the error. The first that matches is used. */
  private static final List<Map.Entry<String, String>> REASONS =
      List.of(
          Map.entry("CACHE_MISS", "It is the answer to a form, and the browser kept no copy."),
          Map.entry("NAME_", "The site's address could not be found."),
          Map.entry("CONNECTION_REFUSED", "The site refused the connection."),
          Map.entry("TIMED_OUT", "The site took too long to answer."),
          Map.entry("CLIENT_AUTH", "The site wants a client certificate."),
          Map.entry("CERT_", "The site's certificate is not trusted."),
          Map.entry("SSL_", "No secure connection to the site could be made."),
          Map.entry("AUTH", "The site wants a username and password."),
          Map.entry("BLOCKED_BY_CLIENT", "Usher does not let a session open this address."),
          Map.entry("TOO_MANY_REDIRECTS", "The site redirects without end."),
          Map.entry("HTTP_RESPONSE_CODE", "The site answered with an error and no page."),
          Map.entry("PROXY", "The browser's proxy could not be reached."),
          Map.entry("EMPTY_RESPONSE", "The site closed the connection without an answer."),
          Map.entry("CONNECTION_", "The connection to the site broke."));

  private LoadFailures() {}

  /** A sentence, or empty text if the frame shows a page. */
  static String of(FrameHandle frame) {
    return frame
        .load()
        .error()
        .map(
            error ->
                REASONS.stream()
                        .filter(reason -> error.contains(reason.getKey()))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse("The browser could not get it.")
                    + (error.isEmpty() ? "" : " (" + error + ")"))
        .orElse("");
  }
}
