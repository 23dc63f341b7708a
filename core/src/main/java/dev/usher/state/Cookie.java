package dev.usher.state;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One cookie, with every attribute that decides where a browser sends it. Immutable. */
public final class Cookie {
  /** When a cookie goes with a request that another site started. */
  public enum SameSite {
    /** Never. */
    STRICT,
    /** On top-level navigation. This is also how Chromium treats a cookie that does not say. */
    LAX,
    /** Always. */
    NONE
  }

  /** The partition of a {@code Partitioned} cookie. Immutable. */
  public static final class Partition {
    private final String topLevelSite;
    private final boolean crossSiteAncestor;

    /** The partition under a top-level site, in a frame of another site or not. */
    public Partition(String topLevelSite, boolean crossSiteAncestor) {
      this.topLevelSite = topLevelSite;
      this.crossSiteAncestor = crossSiteAncestor;
    }

    /** The site in the address bar, such as {@code https://example.com}. */
    public String topLevelSite() {
      return topLevelSite;
    }

    /** Whether the cookie was set below a frame of another site. */
    public boolean crossSiteAncestor() {
      return crossSiteAncestor;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Partition that
          && topLevelSite.equals(that.topLevelSite)
          && crossSiteAncestor == that.crossSiteAncestor;
    }

    @Override
    public int hashCode() {
      return Objects.hash(topLevelSite, crossSiteAncestor);
    }

    @Override
    public String toString() {
      return crossSiteAncestor ? topLevelSite + " (cross-site)" : topLevelSite;
    }
  }

  private final String name;
  private final Secret value;
  private final String domain;
  private final boolean hostOnly;
  private final String path;
  private final @Nullable Instant expires;
  private final boolean httpOnly;
  private final boolean secure;
  private final SameSite sameSite;
  private final @Nullable Partition partition;

  private Cookie(Builder from) {
    name = from.name;
    value = from.value;
    domain = from.domain;
    hostOnly = from.hostOnly;
    path = from.path;
    expires = from.expires;
    httpOnly = from.httpOnly;
    secure = from.secure;
    sameSite = from.sameSite;
    partition = from.partition;
  }

  /**
   * Starts a cookie for path {@code /} that ends with the browser.
   *
   * @param domain a host, or with a leading dot, a host and its subdomains
   */
  public static Builder builder(String name, Secret value, String domain) {
    return new Builder(name, value, domain);
  }

  /** The name. */
  public String name() {
    return name;
  }

  /** The value, byte for byte as the server set it. */
  public Secret value() {
    return value;
  }

  /** The host or domain, in lower case and with no leading dot. */
  public String domain() {
    return domain;
  }

  /** Whether subdomains are left out. */
  public boolean hostOnly() {
    return hostOnly;
  }

  /** The path that it is sent under. */
  public String path() {
    return path;
  }

  /** When it ends, or nothing if it ends with the browser. */
  public Optional<Instant> expires() {
    return Optional.ofNullable(expires);
  }

  /** Whether it is hidden from scripts. */
  public boolean httpOnly() {
    return httpOnly;
  }

  /** Whether it goes only to https and loopback. */
  public boolean secure() {
    return secure;
  }

  /** When it goes with a request that another site started. */
  public SameSite sameSite() {
    return sameSite;
  }

  /** Its partition, if it has one. */
  public Optional<Partition> partition() {
    return Optional.ofNullable(partition);
  }

  /** Whether its domain covers the origin's host. Cookies ignore ports. */
  public boolean covers(Origin origin) {
    return origin.host().equals(domain) || (!hostOnly && origin.host().endsWith("." + domain));
  }

  /** What a browser compares to decide that one cookie replaces another. */
  List<@Nullable Object> slot() {
    return Arrays.asList(name, domain, hostOnly, path, partition);
  }

  private List<@Nullable Object> fields() {
    return Arrays.asList(slot(), value, expires, httpOnly, secure, sameSite);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cookie that && fields().equals(that.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public String toString() {
    return "Cookie[" + name + " for " + (hostOnly ? "" : ".") + domain + path + "]";
  }

  /** Collects a cookie's attributes. */
  public static final class Builder {
    private final String name;
    private final Secret value;
    private final String domain;
    private final boolean hostOnly;
    private String path = "/";
    private @Nullable Instant expires;
    private boolean httpOnly;
    private boolean secure;
    private SameSite sameSite = SameSite.LAX;
    private @Nullable Partition partition;

    private Builder(String name, Secret value, String domain) {
      this.name = name;
      this.value = value;
      this.hostOnly = !domain.startsWith(".");
      this.domain = domain.substring(hostOnly ? 0 : 1).toLowerCase(Locale.ROOT);
      if (name.isEmpty() || this.domain.isEmpty()) {
        throw new UsherException(ErrorCode.INVALID_ARGUMENT, "A cookie needs a name and a domain.");
      }
    }

    /** Sets the path, which starts with a slash. */
    public Builder path(String path) {
      if (!path.startsWith("/")) {
        throw new UsherException(
            ErrorCode.INVALID_ARGUMENT, "The path of cookie " + name + " must start with /.");
      }
      this.path = path;
      return this;
    }

    /** Sets when it ends. */
    public Builder expires(Instant expires) {
      this.expires = expires;
      return this;
    }

    /** Hides it from scripts. */
    public Builder httpOnly(boolean httpOnly) {
      this.httpOnly = httpOnly;
      return this;
    }

    /** Keeps it to https and loopback. */
    public Builder secure(boolean secure) {
      this.secure = secure;
      return this;
    }

    /** Sets when it goes with a request that another site started. */
    public Builder sameSite(SameSite sameSite) {
      this.sameSite = sameSite;
      return this;
    }

    /** Makes it a {@code Partitioned} cookie. */
    public Builder partition(Partition partition) {
      this.partition = partition;
      return this;
    }

    /** The cookie. */
    public Cookie build() {
      return new Cookie(this);
    }
  }
}
