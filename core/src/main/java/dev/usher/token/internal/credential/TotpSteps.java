package dev.usher.token.internal.credential;

import dev.failsafe.RetryPolicy;
import dev.usher.internal.Digests;
import dev.usher.internal.Retries;
import dev.usher.secret.Secret;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.time.Duration;
import java.util.Optional;

/**
 * Hands out each time step's code once, on the store's clock. It waits for the next step rather
 * than send that step's code early, which a strict server would count as a wrong code.
 */
public final class TotpSteps {
  private static final Statements SQL = Statements.load(TotpSteps.class, "totp-steps.sql");

  /** Five seconds to live when it is sent, and one more in which to send it. */
  private static final long LEAST_LIFE_MILLIS = 6_000;

  private static final RetryPolicy<Optional<Long>> UNTIL_FREE =
      RetryPolicy.<Optional<Long>>builder()
          .handleIf((step, failure) -> failure == null && step.isEmpty())
          .withDelay(Duration.ofMillis(200))
          .withMaxRetries(-1)
          .build();

  private static final long MOST_STEPS_AHEAD = 4;

  private final Database database;
  private final String tenant;

  public TotpSteps(Database database, String tenant) {
    this.database = database;
    this.tenant = tenant;
  }

  public Secret unusedCode(String username, Totp totp) {
    // Not keyed by adapter or URL: a server remembers a code, whichever way it arrived.
    String key = Digests.of(username, totp.fingerprint());
    return totp.code(
        Retries.get(
                UNTIL_FREE, "waiting for an unused one-time code", () -> tryToReserve(key, totp))
            .orElseThrow());
  }

  private Optional<Long> tryToReserve(String key, Totp totp) {
    return database
        .read(tx -> freeStep(tx, key, totp))
        .flatMap(unused -> database.transaction(tx -> reserve(tx, key, totp)));
  }

  private Optional<Long> reserve(Transaction tx, String key, Totp totp) {
    Optional<Long> free = freeStep(tx, key, totp);
    free.ifPresent(step -> tx.update(SQL.get("put-totp-step"), tenant, key, step));
    return free;
  }

  private Optional<Long> freeStep(Transaction tx, String key, Totp totp) {
    long now = tx.now().toEpochMilli();
    long step = totp.stepAt(now);
    long used =
        tx.one(SQL.get("find-totp-step"), row -> row.number("step"), tenant, key).orElse(-1L);
    // A step far ahead was taken while the clock was wrong, and is not worth waiting for.
    boolean unused = step > used || used > step + MOST_STEPS_AHEAD;
    boolean lasts = totp.startOf(step + 1) - now >= LEAST_LIFE_MILLIS;
    return unused && lasts ? Optional.of(step) : Optional.empty();
  }
}
