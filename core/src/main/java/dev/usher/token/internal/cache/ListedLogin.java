package dev.usher.token.internal.cache;

import dev.usher.net.Origin;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.LoginSummary;
import dev.usher.token.internal.RememberedSite;
import dev.usher.token.internal.grant.LoginLabel;
import dev.usher.token.internal.grant.LoginTable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A row of the store, as its label describes it. */
record ListedLogin(LoginTable.Listing row) implements LoginSummary {
  static LoginLabel labelOf(Account account) {
    Env env = account.env();
    Optional<RememberedSite> site =
        env.adapter() instanceof RememberedSite it ? Optional.of(it) : Optional.empty();
    return new LoginLabel(
        List.copyOf(env.origins()),
        env.adapter().name(),
        env.name(),
        account.user(),
        site.isPresent(),
        site.flatMap(RememberedSite::caller));
  }

  /** What a remembered login was stored for. */
  RememberedSite site() {
    return new RememberedSite(row.label().env(), origins(), caller(), expiresAt());
  }

  @Override
  public String id() {
    return row.key();
  }

  @Override
  public List<Origin> origins() {
    return row.label().origins();
  }

  @Override
  public Optional<String> env() {
    return ofAnEnv(row.label().adapter() + "/" + row.label().env());
  }

  @Override
  public Optional<String> user() {
    return ofAnEnv(row.label().user());
  }

  private Optional<String> ofAnEnv(String part) {
    return isRemembered() || origins().isEmpty() ? Optional.empty() : Optional.of(part);
  }

  @Override
  public boolean isRemembered() {
    return row.label().remembered();
  }

  @Override
  public Optional<String> caller() {
    return row.label().caller();
  }

  @Override
  public Instant updatedAt() {
    return row.updatedAt();
  }

  @Override
  public Instant expiresAt() {
    return row.expiresAt();
  }
}
