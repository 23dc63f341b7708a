package dev.usher.token.internal.flow;

import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.internal.grant.Client;

/** Gets the answer to one request: from a server, or from a unit test. */
public interface Transport {
  /** Sends the jar's cookies with the request, and puts those of the answer in it. */
  Response send(Request request, Client client, CookieJar jar);
}
