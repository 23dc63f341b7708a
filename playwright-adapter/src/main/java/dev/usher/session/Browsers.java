package dev.usher.session;

import static dev.usher.session.SessionOptions.require;

import dev.usher.secret.Secret;
import dev.usher.session.internal.context.Device;
import dev.usher.session.internal.driver.launch.BrowserSource;
import dev.usher.session.internal.supply.BrowserSupply;
import dev.usher.session.internal.supply.EndpointUrls;
import dev.usher.session.internal.supply.Fleet;
import dev.usher.session.internal.supply.OwnBrowser;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Where a {@link SessionManager}'s browsers come from.
 *
 * <pre>{@code
 * Browsers farm = Browsers.anyOf(Browsers.playwrightServer(one), Browsers.playwrightServer(two));
 * SessionManager sessions = SessionManager.builder().browsers(farm).build();
 * }</pre>
 *
 * <p>This is an immutable description: it connects to nothing, and managers can share it. A wrong
 * value fails with {@code invalid_config}. See also {@link BrowserUseCloud}.
 */
public abstract class Browsers {

  Browsers() {}

  abstract BrowserSupply supply(BrowserSupply.Means means);

  /** One browser on this machine for all sessions. This is the default. */
  public static Browsers local() {
    return new Browsers() {
      @Override
      BrowserSupply supply(BrowserSupply.Means means) {
        return means.share(means.local());
      }
    };
  }

  /**
   * A browser on this machine for each session, which ends with it. A crash then costs one session,
   * and each open has to wait for a browser to start.
   */
  public static Browsers processPerSession() {
    return new Browsers() {
      @Override
      BrowserSupply supply(BrowserSupply.Means means) {
        return () -> new OwnBrowser(means.driver(), () -> OwnBrowser.Loan.of(means.local()));
      }
    };
  }

  /** A Playwright server with the same minor version as this program's Playwright. */
  public static Endpoint playwrightServer(URI url) {
    return playwrightServer(Secret.of(url.toString()));
  }

  /** A Playwright server whose URL is a credential. */
  public static Endpoint playwrightServer(Secret url) {
    return new Endpoint(BrowserSource::server, url, Map.of());
  }

  /** A running Chromium, by its DevTools URL: http, https, ws or wss. It is left running. */
  public static Endpoint cdp(URI url) {
    return cdp(Secret.of(url.toString()));
  }

  /** A running Chromium whose DevTools URL is a credential. */
  public static Endpoint cdp(Secret url) {
    return new Endpoint(BrowserSource::overCdp, url, Map.of());
  }

  /** Several endpoints, as {@link #anyOf(List)} describes. */
  public static Browsers anyOf(Endpoint... endpoints) {
    return anyOf(List.of(endpoints));
  }

  /**
   * Several endpoints. A session goes to the one that has the fewest of this manager's sessions.
   * One that dies fails its own sessions with {@code browser_unavailable}, and is skipped until it
   * answers again. An open fails only if none can take it.
   */
  public static Browsers anyOf(List<Endpoint> endpoints) {
    require(!endpoints.isEmpty(), "Name at least one endpoint for browsers.");
    List<Endpoint> all = List.copyOf(endpoints);
    return new Browsers() {
      @Override
      BrowserSupply supply(BrowserSupply.Means means) {
        return new Fleet(all.stream().map(Endpoint::remote).toList(), means);
      }
    };
  }

  /** One remote browser that sessions share. Only its host and port are ever printed. */
  public static final class Endpoint extends Browsers {

    private final BiFunction<URI, Map<String, String>, BrowserSource> protocol;
    private final Secret url;
    private final Map<String, Secret> headers;

    private Endpoint(
        BiFunction<URI, Map<String, String>, BrowserSource> protocol,
        Secret url,
        Map<String, Secret> headers) {
      require(
          EndpointUrls.parse(url.reveal(), EndpointUrls.SCHEMES).isPresent(),
          "A browser endpoint must be a ws, wss, http or https URL with a host.");
      this.protocol = protocol;
      this.url = url;
      this.headers = Map.copyOf(headers);
    }

    /** A copy that sends this header when it connects. No site receives it. */
    public Endpoint header(String name, Secret value) {
      require(
          Device.isHeader(name, value.reveal()),
          "An endpoint's header needs a name with no space or colon, and a value on one line.");
      Map<String, Secret> more = new HashMap<>(headers);
      more.put(name.toLowerCase(Locale.ROOT), value);
      return new Endpoint(protocol, url, more);
    }

    @Override
    BrowserSupply supply(BrowserSupply.Means means) {
      return new Fleet(List.of(remote()), means);
    }

    Fleet.Remote remote() {
      return new Fleet.Remote(toString(), source());
    }

    BrowserSource source() {
      Map<String, String> revealed = new HashMap<>();
      headers.forEach((name, value) -> revealed.put(name, value.reveal()));
      return protocol.apply(URI.create(url.reveal()), revealed).watched(EndpointUrls.SILENCE);
    }

    @Override
    public String toString() {
      return BrowserSource.addressOf(URI.create(url.reveal()));
    }
  }
}
