package dev.usher.token.internal.cache;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.internal.flow.AdapterFlows;
import dev.usher.token.internal.flow.Identity;
import dev.usher.token.internal.flow.VerifyResult;
import dev.usher.token.internal.flow.VerifyVerdict;
import dev.usher.token.internal.grant.Grant;
import dev.usher.token.internal.grant.GrantStorage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The true copy of one login, and what its server has said about whose it is. */
final class StoredLogin {
  /**
   * What verify said while the login was beyond doubt.
   *
   * @param reissues whether asking changes the cookies, so that it may end a page's copy
   */
  record Owner(Optional<Identity> identity, boolean reissues) {}

  /** Usher logs in as the same user each time. A person may not. */
  private record Known(Grant grant, Owner owner) {
    boolean covers(Grant other) {
      return grant.isKinOf(other) || !(grant.byPerson() || other.byPerson());
    }
  }

  private final GrantStorage storage;
  private final AdapterFlows flows;
  private final Redactor redactor;
  private volatile @Nullable Known known;
  private volatile @Nullable Grant beforePage;

  StoredLogin(GrantStorage storage, AdapterFlows flows, Redactor redactor) {
    this.storage = storage;
    this.flows = flows;
    this.redactor = redactor;
  }

  GrantStorage storage() {
    return storage;
  }

  Redactor redactor() {
    return redactor;
  }

  VerifyResult verify(Caller caller, Grant grant) {
    return flows.verify(caller.account(), grant, caller.client(), redactor);
  }

  /** Verifies a stored grant and learns whose it is. Returns it as it then is, unless refused. */
  Optional<Grant> verified(Caller caller, Grant grant) {
    VerifyResult result = verify(caller, grant);
    if (result.verdict() == VerifyVerdict.REFUSED) {
      return Optional.empty();
    }
    if (grant.isPagesOwn()) {
      return Optional.of(grant);
    }
    Grant next = grant.withReissued(result.cookies());
    learn(grant, result);
    if (!next.isSameAs(grant)) {
      next.addSecretsTo(redactor);
      swap(grant, next);
    }
    return Optional.of(next);
  }

  /** Takes an answer about a grant that is beyond doubt as the word on whose it is. */
  void learn(Grant grant, VerifyResult result) {
    if (result.verdict() == VerifyVerdict.HONOURED || result.verdict() == VerifyVerdict.UNASKED) {
      boolean reissues = !grant.withReissued(result.cookies()).isSameAs(grant);
      known = new Known(grant, new Owner(result.identity(), reissues));
    }
  }

  Optional<Owner> ownerOf(Grant grant) {
    return Optional.ofNullable(known).filter(it -> it.covers(grant)).map(Known::owner);
  }

  /** A grant that a page has made of another, as the same user, keeps its owner. */
  void inherit(Grant old, Grant next) {
    ownerOf(old).ifPresent(owner -> known = new Known(next, owner));
    if (!old.isPagesOwn()) {
      beforePage = old;
    }
  }

  /** The last grant that had its tokens by name, before a page made the login its own. */
  @Nullable Grant beforePage() {
    return beforePage;
  }

  /** The grant as it is now, after any cookies that were reissued to other pages. */
  Grant latestOf(Grant given, @Nullable Grant inMemory) {
    Grant latest = inMemory;
    try {
      latest = storage.load();
    } catch (UsherException e) {
      requireOutage(e);
    }
    return latest != null && latest.isKinOf(given) ? latest : given;
  }

  /** Replaces or removes a grant, unless another has taken its place. */
  void swap(Grant old, @Nullable Grant next) {
    try {
      storage.swap(old, next);
    } catch (UsherException e) {
      requireOutage(e);
    }
  }

  /** The storage catches up when the database is back, so a session need not fail meanwhile. */
  private static void requireOutage(UsherException failure) {
    if (failure.code() != ErrorCode.STORE_UNAVAILABLE) {
      throw failure;
    }
  }
}
