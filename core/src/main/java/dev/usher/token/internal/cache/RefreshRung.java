package dev.usher.token.internal.cache;

import dev.usher.UsherException;
import dev.usher.token.Account;
import dev.usher.token.internal.Climb;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.flow.AdapterFlows;
import dev.usher.token.internal.flow.Outage;
import dev.usher.token.internal.grant.Grant;
import dev.usher.token.internal.grant.GrantStorage;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Renews the stored login with its refresh token. */
final class RefreshRung implements Rung {
  /**
   * Some servers answer a dead token with 500. After this many outages in a row, which is about
   * half a minute, a login is tried too. The refresh token is kept in case that fails.
   */
  private static final int MOST_SERVER_ERRORS = 6;

  private final AdapterFlows flows;
  private final LoginEvents events;
  private final GrantStorage storage;
  private final @Nullable Grant old;
  private final LongSupplier outages;

  RefreshRung(
      AdapterFlows flows,
      LoginEvents events,
      GrantStorage storage,
      @Nullable Grant old,
      LongSupplier outages) {
    this.flows = flows;
    this.events = events;
    this.storage = storage;
    this.old = old;
    this.outages = outages;
  }

  @Override
  public Optional<Grant> logIn(Climb climb) {
    Grant spent = old;
    if (spent == null || !spent.refreshable()) {
      return Optional.empty();
    }
    Account account = climb.account();
    try {
      return events.refresh(
          account, () -> flows.refresh(account, spent, climb.client(), climb.redactor()));
    } catch (Outage outage) {
      if (outage.status() != 500 || outages.getAsLong() < MOST_SERVER_ERRORS) {
        throw outage;
      }
    } catch (UsherException e) {
      if (!AdapterFlows.isRefusal(e)) {
        throw e;
      }
      // Should the login that follows fail too, nobody sends this refresh token again.
      storage.swap(spent, spent.withoutRefresh());
    }
    return Optional.empty();
  }
}
