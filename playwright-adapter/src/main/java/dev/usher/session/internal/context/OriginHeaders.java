package dev.usher.session.internal.context;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.RequestInterceptor;
import dev.usher.session.internal.network.ContextNetwork;
import dev.usher.state.BrowserState;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The headers that one context adds to its requests, by exact origin. Thread-safe. */
public final class OriginHeaders implements RequestInterceptor.Headers {
  private final ContextNetwork network;
  private volatile BrowserState headers = BrowserState.empty();

  OriginHeaders(ContextNetwork network) {
    this.network = network;
  }

  /** Checks a state's headers, so that a bad one is found before anything is changed. */
  static void check(BrowserState state) {
    for (Origin origin : state.origins()) {
      state
          .headers(origin)
          .forEach(
              (name, value) -> {
                if (!Device.isHeader(name, value.reveal())) {
                  throw new UsherException(
                      ErrorCode.INVALID_ARGUMENT,
                      "A header for %s needs a name with no space or colon, and a value on one line."
                          .formatted(origin));
                }
              });
    }
  }

  synchronized void add(BrowserState state) {

    BrowserState.Builder more = BrowserState.builder().add(headers);
    for (Origin origin : state.origins()) {
      state.headers(origin).forEach((name, value) -> more.header(origin, name, value));
    }
    headers = more.build();
  }

  public BrowserState all() {
    return headers;
  }

  @Override
  public Set<Origin> origins() {
    Set<Origin> all = new HashSet<>(headers.origins());
    all.addAll(network.headerOrigins());
    return all;
  }

  @Override
  public Map<String, Secret> of(Origin origin) {
    return network.headers(origin, headers.headers(origin));
  }
}
