package dev.usher.gateway;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.gateway.internal.owner.OwnerPage;
import dev.usher.secret.Secret;
import dev.usher.store.Store;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Settings for the owner's page, which shows who is waiting for a person and all that is live for
 * one tenant. Whoever has its passcode can take over any of that tenant's sessions. Immutable.
 */
public final class OwnerPageOptions {
  private final Secret passcode;
  private final @Nullable Store store;
  private final String tenant;
  private final Duration signInLifetime;

  private OwnerPageOptions(Builder from) {
    passcode = from.passcode;
    store = from.store;
    tenant = from.tenant;
    signInLifetime = from.signInLifetime;
  }

  /**
   * Starts from the default tenant's page.
   *
   * @throws UsherException {@code invalid_config} if the passcode has fewer than 8 characters, or
   *     more than 200, or a control character
   */
  public static Builder builder(Secret passcode) {
    return new Builder(passcode);
  }

  OwnerPage.Settings settings(@Nullable Store cluster) {
    Store chosen = store != null ? store : cluster != null ? cluster : Store.standard();
    return new OwnerPage.Settings(chosen, tenant, passcode, signInLifetime, cluster != null);
  }

  /** Collects the settings. A wrong value fails at once with {@code invalid_config}. */
  public static final class Builder {
    private static final Duration LONGEST_SIGN_IN = Duration.ofDays(30);

    private final Secret passcode;
    private @Nullable Store store;
    private String tenant = Store.DEFAULT_TENANT;
    private Duration signInLifetime = Duration.ofHours(12);

    private Builder(Secret passcode) {
      require(
          passcode.reveal().matches("\\P{Cc}{8,200}"),
          "The owner's passcode must be 8 to 200 characters, on one line.");
      this.passcode = passcode;
    }

    /** The workers' store; by default the gateway's cluster's, or else the standard one. */
    public Builder store(Store store) {
      this.store = store;
      return this;
    }

    /** Whose sessions, desktops and logins it shows. */
    public Builder tenant(String tenant) {
      require(!tenant.isBlank(), "The tenant's name is empty.");
      this.tenant = tenant;
      return this;
    }

    /** How long a browser stays signed in; 12 hours by default, and at most 30 days. */
    public Builder signInLifetime(Duration lifetime) {
      require(
          lifetime.toSeconds() > 0 && lifetime.compareTo(LONGEST_SIGN_IN) <= 0,
          "A sign-in must last from a second to 30 days, not " + lifetime + ".");
      signInLifetime = lifetime;
      return this;
    }

    /** The settings. */
    public OwnerPageOptions build() {
      return new OwnerPageOptions(this);
    }

    private static void require(boolean holds, String otherwise) {
      if (!holds) {
        throw new UsherException(ErrorCode.INVALID_CONFIG, otherwise);
      }
    }
  }
}
