package dev.usher.share;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.share.internal.mail.TextLimits;
import java.net.URI;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The login that an agent wants: which sites, what for, and how long it will wait. Immutable. */
public final class LoginAsk {
  private static final int MAX_ORIGINS = 20;
  private static final int MAX_URL = 2000;
  private static final Duration MAX_TIMEOUT = Duration.ofHours(24);
  private static final Pattern PLAIN_HOST =
      Pattern.compile("[a-z0-9_-]+(\\.[a-z0-9_-]+)*|[0-9a-f:]+");

  final List<Origin> origins;
  final String url;
  final String label;
  final String account;
  final Duration timeout;
  final @Nullable String pairing;
  final boolean viaProxy;

  private LoginAsk(Builder from) {
    origins = from.origins;
    url = from.url;
    label = from.label;
    account = from.account;
    timeout = from.timeout;
    pairing = from.pairing;
    viaProxy = from.viaProxy;
  }

  /**
   * Starts an ask for the cookies and storage of exactly these origins.
   *
   * @throws UsherException {@code invalid_argument} unless there are 1 to 20, with no wildcard
   */
  public static Builder forOrigins(Collection<Origin> origins) {
    return new Builder(origins.stream().distinct().toList());
  }

  @Override
  public String toString() {
    return "LoginAsk" + origins;
  }

  /** The details of an ask. A wrong value fails at once with {@code invalid_argument}. */
  public static final class Builder {
    private final List<Origin> origins;
    private String url;
    private String label = "";
    private String account = "";
    private Duration timeout = Duration.ofMinutes(30);
    private @Nullable String pairing;
    private boolean viaProxy;

    private Builder(List<Origin> origins) {
      if (origins.isEmpty() || origins.size() > MAX_ORIGINS) {
        throw invalid("A login request names 1 to 20 origins, not " + origins.size() + ".");
      }
      for (Origin origin : origins) {
        if (!PLAIN_HOST.matcher(origin.host()).matches()) {
          throw invalid(origin + " is not one plain host. Name each origin in full.");
        }
      }
      this.origins = origins;
      url = origins.get(0) + "/";
    }

    /** The page that opens for the person, on one of the origins. By default, the first's root. */
    public Builder startAt(URI page) {
      HttpUrl parsed = HttpUrl.parse(page.toString());
      if (parsed == null || !origins.contains(Origin.of(page))) {
        throw invalid("The page to start at must be on one of " + origins + ".");
      }
      if (!(parsed.username() + parsed.password()).isEmpty()
          || parsed.toString().length() > MAX_URL) {
        throw invalid("The page to start at must have no user name, and at most 2000 characters.");
      }
      url = parsed.toString();
      return this;
    }

    /** What the login is for, in at most 500 characters. The person reads it as plain text. */
    public Builder label(String label) {
      if (label.length() > TextLimits.MAX_SENTENCE) {
        throw invalid("A label has at most 500 characters, not " + label.length() + ".");
      }
      this.label = label;
      return this;
    }

    /**
     * Keeps this ask apart from others for the same origins, so that it never resumes a request
     * made for another account. It is not sent: say in the label who should log in.
     */
    public Builder account(String account) {
      this.account = account;
      return this;
    }

    /** How long the person has: 30 minutes by default, and at most 24 hours. */
    public Builder timeout(Duration timeout) {
      if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(MAX_TIMEOUT) > 0) {
        throw invalid("A login request's timeout must be more than zero and at most 24 hours.");
      }
      this.timeout = timeout;
      return this;
    }

    /** The browser to ask, by its pairing's label or id, instead of the default one. */
    public Builder pairing(String labelOrId) {
      pairing = labelOrId;
      return this;
    }

    /**
     * Has the person log in through the relay's proxy, for a site that ties a login to an address.
     * This happens by itself for an origin whose last shared login was reported as failed.
     */
    public Builder viaProxy() {
      viaProxy = true;
      return this;
    }

    /** The ask. */
    public LoginAsk build() {
      return new LoginAsk(this);
    }

    private static UsherException invalid(String message) {
      return new UsherException(ErrorCode.INVALID_ARGUMENT, message);
    }
  }
}
