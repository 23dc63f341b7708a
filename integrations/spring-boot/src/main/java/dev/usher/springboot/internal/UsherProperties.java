package dev.usher.springboot.internal;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The {@code usher.*} properties, which spring-configuration-metadata.json describes. */
@ConfigurationProperties("usher")
public record UsherProperties(
    @Nullable String adapter,
    @Nullable String localEnv,
    @DefaultValue Map<String, String> variables,
    @Nullable String store,
    @Nullable String tenant,
    @Nullable Duration requestTimeout,
    @Nullable Duration coolDown,
    boolean headed,
    @Nullable Integer maxSessions,
    @Nullable Duration idleTimeout,
    @Nullable Duration parkAfter,
    @Nullable Duration keepParkedFor,
    @Nullable Integer warmPool,
    @DefaultValue BrowserProperties browsers) {

  /** Plural, because {@code USHER_BROWSER} would bind to {@code usher.browser}. */
  public record BrowserProperties(
      @DefaultValue List<String> server,
      @DefaultValue List<String> cdp,
      @DefaultValue List<String> args) {
    @Override
    public String toString() {
      return "BrowserProperties";
    }
  }

  /** A store's URL, a browser's and a variable may each hold a password. */
  @Override
  public String toString() {
    return "UsherProperties";
  }
}
