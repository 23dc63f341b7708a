package dev.usher.session;

import static dev.usher.session.SessionOptions.require;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.supply.BrowserSupply;
import dev.usher.session.internal.supply.BrowserUseApi;
import dev.usher.session.internal.supply.CloudSupply;
import dev.usher.session.internal.supply.EndpointUrls;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A browser in Browser Use Cloud for each session.
 *
 * <pre>{@code
 * Browsers cloud = BrowserUseCloud.builder(apiKey).proxyCountry("de").build();
 * SessionManager sessions = SessionManager.builder().browsers(cloud).build();
 * }</pre>
 *
 * <p>The session keeps its browser through handoffs, and however the session ends, the browser is
 * stopped through the provider's API. This follows the published API, and has not been run against
 * the live service.
 */
public final class BrowserUseCloud extends Browsers {
  private final BrowserUseApi.Settings settings;
  private final boolean embedLiveView;

  private BrowserUseCloud(Builder from) {
    settings =
        new BrowserUseApi.Settings(from.api, from.key, from.lifetime, from.proxied, from.country);
    embedLiveView = from.embedLiveView;
  }

  /** Starts describing the account that an API key belongs to. */
  public static Builder builder(Secret apiKey) {
    return new Builder(apiKey);
  }

  @Override
  BrowserSupply supply(BrowserSupply.Means means) {
    return new CloudSupply(new BrowserUseApi(settings), embedLiveView, means);
  }

  /** Collects the settings. A wrong value fails with {@code invalid_config}. */
  public static final class Builder {
    private final Secret key;
    private URI api = URI.create("https://api.browser-use.com/api/v4");
    private Duration lifetime = Duration.ofHours(1);
    private boolean proxied = true;
    private @Nullable String country;
    private boolean embedLiveView;

    private Builder(Secret key) {
      require(
          key.reveal().matches("\\p{Graph}+"),
          "The Browser Use API key is empty, or holds a space or a line break. Copy it again.");
      this.key = key;
    }

    /**
     * Sets when the provider ends a browser by itself, in use or not: from one minute to four
     * hours, in whole minutes. The default is one hour. It bounds the bill if this process is
     * killed.
     */
    public Builder lifetime(Duration lifetime) {
      require(
          lifetime.toMinutes() >= 1 && lifetime.compareTo(Duration.ofHours(4)) <= 0,
          "A cloud browser's lifetime must be from one minute to four hours.");
      this.lifetime = lifetime;
      return this;
    }

    /** Sets the country of the provider's proxy, by the provider's two-letter code. */
    public Builder proxyCountry(String code) {
      require(code.matches("[A-Za-z]{2}"), "A proxy's country is two letters, such as de.");
      this.country = code.toLowerCase(Locale.ROOT);
      proxied = true;
      return this;
    }

    /**
     * Turns off the provider's residential proxy, which is on by default and is billed by traffic.
     */
    public Builder noProxy() {
      proxied = false;
      return this;
    }

    /**
     * Shows the provider's live view to the person who takes over, in place of Usher's picture. Its
     * URL controls the browser, and <b>Usher cannot revoke it</b>: one who keeps it has the browser
     * until the session closes. By default the URL is given to no one.
     */
    public Builder unsafeEmbedLiveView() {
      embedLiveView = true;
      return this;
    }

    /** Sets the API's base URL, version included. It must be https, except on loopback. */
    public Builder api(URI base) {
      require(
          EndpointUrls.parse(base.toString(), Set.of("https", "http"))
              .filter(url -> url.getRawQuery() == null && url.getRawFragment() == null)
              .flatMap(url -> Origin.parse(url.toString()))
              .filter(Origin::isSecure)
              .isPresent(),
          "The Browser Use API's address must be an https URL with no query.");
      this.api = base;
      return this;
    }

    /** The description, for {@link SessionManager.Builder#browsers}. */
    public BrowserUseCloud build() {
      return new BrowserUseCloud(this);
    }
  }
}
