package dev.usher.token.internal.mail;

import dev.usher.store.internal.Database;
import dev.usher.store.internal.Statements;
import java.time.Duration;

/**
 * The messages that logins have used. An account's lock is not enough: two apps may write to one
 * address at the same moment.
 */
public final class UsedMail {
  private static final Statements SQL = Statements.load(UsedMail.class, "used-mail.sql");

  /** Far longer than a login waits, and only one that was waiting can meet a message again. */
  private static final Duration KEPT = Duration.ofDays(1);

  private final Database database;
  private final String tenant;

  public UsedMail(Database database, String tenant) {
    this.database = database;
    this.tenant = tenant;
  }

  /** Records a message by its digest, and says whether it was still unused. */
  public boolean claim(String digest) {
    return database.transaction(
        tx -> {
          tx.update(SQL.get("delete-old-mail"), tenant, tx.now().minus(KEPT));
          return tx.update(SQL.get("claim-mail"), tenant, digest, tx.now()) == 1;
        });
  }
}
