package dev.usher.session.internal.parking;

import dev.usher.token.Account;
import dev.usher.token.internal.TokenAccess;
import org.jspecify.annotations.Nullable;

/**
 * What can be said of a parked session without decrypting it.
 *
 * @param lineage tells the session from a later one of the same id
 */
public record ParkedLabel(
    String id, String lineage, @Nullable String owner, @Nullable AccountName account) {
  /**
   * How another process finds the account.
   *
   * @param key changes with the env's URLs, so that no state is taken to another server
   */
  public record AccountName(String env, String user, String key) {
    public static AccountName of(Account account) {
      return new AccountName(
          account.env().toString(), account.user(), TokenAccess.get().key(account));
    }
  }
}
