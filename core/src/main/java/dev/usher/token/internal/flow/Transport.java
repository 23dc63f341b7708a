package dev.usher.token.internal.flow;

import dev.usher.token.Request;
import dev.usher.token.Response;
import java.util.Map;

/** Gets the answer to one request: from a server, or from a unit test. */
public interface Transport {
  /**
   * Sends the jar's cookies with the request, and puts those of the answer in it.
   *
   * @param usual what a browser would add, for each header that the request does not set itself
   */
  Response send(Request request, Map<String, String> usual, Sender sender);
}
