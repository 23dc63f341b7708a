package dev.usher.handoff;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.event.UsherListener;
import dev.usher.handoff.internal.lease.HandoffSettings;
import dev.usher.handoff.internal.service.HandoffService;
import dev.usher.secret.Secret;
import dev.usher.share.LoginAsk;
import dev.usher.share.LoginRequest;
import dev.usher.share.ShareClient;
import dev.usher.store.Store;
import dev.usher.store.internal.Database;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks people to take over sessions, and keeps the agent out until they hand back.
 *
 * <pre>{@code
 * HandoffClient people = HandoffClient.builder(gateway).notifier(discordDm).build();
 * HandoffResult result = people.takeover(session, "Pay for the order, at most $40").await();
 * }</pre>
 *
 * <p>Thread-safe, and no call waits for a session's own thread.
 */
public final class HandoffClient implements AutoCloseable {
  private final HandoffService service;
  private final @Nullable ShareClient sharing;

  private HandoffClient(Builder builder) {
    Store store = builder.store != null ? builder.store : Store.standard();
    service = new HandoffService(builder.gateway, Database.of(store), builder.settings());
    sharing = builder.sharing;
  }

  /** Starts building a client whose links lead to a gateway. */
  public static Builder builder(LinkHost gateway) {
    return new Builder(gateway);
  }

  /** As {@link #takeover(Surface, HandoffRequest)}, with just a brief. */
  public Handoff takeover(Surface surface, String instructions) {
    return takeover(surface, HandoffRequest.of(instructions));
  }

  /**
   * Fences the agent, makes a link, and returns once the notifiers have been tried. From now until
   * the handoff ends, every call on the session's pages fails with {@code human_has_control}.
   *
   * @throws UsherException {@code conflict} if the session has a handoff open, has a live link from
   *     another client, or cannot be fenced; {@code session_closed}; {@code not_found} if it is
   *     another tenant's; {@code store_unavailable}. Nothing has changed then.
   */
  public Handoff takeover(Surface surface, HandoffRequest request) {
    return service.takeover(surface, request);
  }

  /**
   * A handoff of this tenant, whichever process made it. One that has ended is kept for 30 days.
   *
   * @throws UsherException {@code not_found} if there is none
   */
  public Handoff handoff(String id) {
    return service.handoff(id);
  }

  /** This client's open handoff of a session, which may be one that a watcher began. */
  public Optional<Handoff> findHandoff(Surface surface) {
    return service.findHandoff(surface);
  }

  /** Makes a link that shows the session, and allows nothing else. */
  public WatchLink watch(Surface surface) {
    return service.watch(surface, false);
  }

  /**
   * Makes a link that shows the session, and from which a person may take over unasked. That opens
   * a handoff like any other: see {@link #findHandoff}.
   */
  public WatchLink watchAllowingTakeover(Surface surface) {
    return service.watch(surface, true);
  }

  /**
   * Lists a session or a desktop in the {@link Overview} and on the owner's page, from which the
   * owner can then watch, take over or close it. A session is listed until it ends. A desktop is
   * listed until this client closes, also while it is stopped, and the owner can start it.
   *
   * <p>A {@code SessionManager} that was given this client announces every session, and making a
   * link announces its surface.
   *
   * @throws UsherException {@code not_found} if it is another tenant's
   */
  public void announce(Surface surface) {
    service.announce(surface);
  }

  /** What is live for this tenant, as {@link Overview#read} has it, with no lag for this client. */
  public Overview overview() {
    return new Overview(service.entries());
  }

  /**
   * The address of this tenant's owner's page, while any gateway on the store serves it. The owner
   * finds every handoff there, so a model can be told this address, which is no secret, in place of
   * a link.
   */
  public Optional<URI> ownerPage() {
    return service.ownerPage();
  }

  /**
   * Asks a person to log in on their own Chrome, as {@link ShareClient#request} does. No session is
   * fenced.
   *
   * @throws UsherException {@code invalid_config} if the client was built without {@link
   *     Builder#sharing}
   */
  public LoginRequest requestLogin(LoginAsk ask) {
    if (sharing == null) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "This HandoffClient cannot ask for shared logins. Build it with sharing(shareClient).");
    }
    return sharing.request(ask);
  }

  /** The client that it asks for shared logins with, if it was given one. */
  public Optional<ShareClient> sharing() {
    return Optional.ofNullable(sharing);
  }

  /**
   * The first step of a graceful shutdown: refuses new handoffs and watch links with {@code
   * conflict}, and waits for those that are open to end.
   *
   * @return whether all ended in time; {@link #close()} ends the rest
   */
  public boolean drain(Duration limit) {
    return service.drain(limit);
  }

  /**
   * Ends every link and cancels every open handoff. A session that a person has taken over is
   * closed, not given back. The gateway and the store stay open.
   */
  @Override
  public void close() {
    service.close();
  }

  /** Settings for a {@link HandoffClient}. A wrong value fails with {@code invalid_config}. */
  public static final class Builder {
    private static final Duration LONGEST_LINK = Duration.ofMinutes(30);
    private static final Duration LONGEST_IDLE = Duration.ofDays(1);
    private static final int SHORTEST_PASSCODE = 4;

    private final LinkHost gateway;
    private final List<Notifier> notifiers = new ArrayList<>();
    private final List<UsherListener> listeners = new ArrayList<>();
    private @Nullable Store store;
    private String tenant = Store.DEFAULT_TENANT;
    private @Nullable ShareClient sharing;
    private @Nullable Secret passcode;
    private Duration linkLifetime = LONGEST_LINK;
    private Duration idleTimeout = Duration.ofMinutes(10);
    private @Nullable Consumer<HandoffResult> outcomeHandler;
    private Duration pace = Duration.ofSeconds(1);

    private Builder(LinkHost gateway) {
      this.gateway = Objects.requireNonNull(gateway, "gateway");
    }

    /**
     * Adds a way to reach the person. Each is tried for every link, and if any succeeds the caller
     * does not get the link.
     */
    public Builder notifier(Notifier notifier) {
      notifiers.add(Objects.requireNonNull(notifier, "notifier"));
      return this;
    }

    /** Adds a listener for handoff and lease events. */
    public Builder listener(UsherListener listener) {
      listeners.add(Objects.requireNonNull(listener, "listener"));
      return this;
    }

    /**
     * Lets it ask for logins from a person's own Chrome. While a browser is paired, a session that
     * needs a person to log in asks that way instead of by a takeover.
     */
    public Builder sharing(ShareClient shares) {
      this.sharing = Objects.requireNonNull(shares, "shares");
      return this;
    }

    /** Sets the store. The default is {@link Store#standard()}. */
    public Builder store(Store store) {
      this.store = Objects.requireNonNull(store, "store");
      return this;
    }

    /** Sets the tenant, which must be that of the sessions. */
    public Builder tenant(String tenant) {
      require(!tenant.isBlank(), "The tenant's name is empty.");
      this.tenant = tenant;
      return this;
    }

    /**
     * Asks for a passcode as well as the link, so that a link which leaks is not enough. Five wrong
     * tries lock a link for good.
     */
    public Builder passcode(Secret passcode) {
      require(
          passcode.reveal().length() >= SHORTEST_PASSCODE,
          "A passcode needs at least " + SHORTEST_PASSCODE + " characters.");
      this.passcode = passcode;
      return this;
    }

    /** Sets how long a link lasts. The default and the most is 30 minutes. */
    public Builder linkLifetime(Duration lifetime) {
      require(
          isWithin(lifetime, LONGEST_LINK),
          "A link must last more than no time and at most 30 minutes, not " + lifetime + ".");
      this.linkLifetime = lifetime;
      return this;
    }

    /**
     * Sets how long a person who has taken over may send no input before the handoff is abandoned
     * and the session closed. The default is ten minutes, and the most is a day.
     */
    public Builder idleTimeout(Duration timeout) {
      require(
          isWithin(timeout, LONGEST_IDLE),
          "The idle timeout must be more than no time and at most a day, not " + timeout + ".");
      this.idleTimeout = timeout;
      return this;
    }

    /**
     * Delivers each of the tenant's unclaimed outcomes to a handler, on Usher's threads, including
     * those from before a restart. One client in one process gets each, and returning claims it. If
     * the handler throws, or its process dies in it, the outcome is delivered again later.
     */
    public Builder onOutcome(Consumer<HandoffResult> handler) {
      require(outcomeHandler == null, "An outcome is claimed once, so it can have one handler.");
      this.outcomeHandler = Objects.requireNonNull(handler, "handler");
      return this;
    }

    /** Sets how often the store is consulted, so that tests need not wait. */
    Builder pace(Duration pace) {
      this.pace = pace;
      return this;
    }

    /** Builds the client. Its links work until it is closed. */
    public HandoffClient build() {
      return new HandoffClient(this);
    }

    private HandoffSettings settings() {
      return new HandoffSettings(
          tenant,
          List.copyOf(notifiers),
          List.copyOf(listeners),
          passcode,
          linkLifetime,
          idleTimeout,
          outcomeHandler,
          pace);
    }

    private static boolean isWithin(Duration duration, Duration most) {
      return duration.compareTo(Duration.ZERO) > 0 && duration.compareTo(most) <= 0;
    }

    private static void require(boolean holds, String otherwise) {
      if (!holds) {
        throw new UsherException(ErrorCode.INVALID_CONFIG, otherwise);
      }
    }
  }
}
