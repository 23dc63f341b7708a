package dev.usher.gateway.internal.owner;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.internal.lease.ViewerLink;
import dev.usher.secret.Secret;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * Who has given the owner's passcode. It is all in the store, so any gateway knows a sign-in, and
 * neither a restart nor a second gateway gives more guesses.
 */
record OwnerSignIns(Database database, String tenant, Secret passcode, Duration lifetime) {
  private static final Statements SQL = Statements.load(OwnerSignIns.class, "sign-ins.sql");
  private static final Duration WINDOW = Duration.ofMinutes(10);
  private static final int GUESSES_OF_ONE = 5;
  private static final int GUESSES_OF_ALL = 30;

  /**
   * A browser sends a cookie to every port of its host, so the cookie alone admits no one.
   *
   * @param key what the page keeps in its origin's own storage
   */
  record SignIn(Secret cookie, Secret key) {}

  /**
   * Nothing if the passcode is wrong.
   *
   * @throws UsherException {@code limit_reached}, without looking at it, after too many that were
   */
  Optional<SignIn> signIn(Secret given, String address) {
    SignIn signIn = new SignIn(ViewerLink.newToken(), ViewerLink.newToken());
    String sender = DigestUtils.sha256Hex(address);
    return database.transaction(
        tx -> {
          requireGuessesLeft(tx, sender);
          if (!passcode.equals(given)) {
            tx.update(SQL.get("add-guess"), tenant, UUID.randomUUID().toString(), sender, tx.now());
            return Optional.empty();
          }
          tx.update(SQL.get("purge"), tenant, tx.now());
          tx.update(SQL.get("add"), tenant, digest(signIn), tx.now().plus(lifetime));
          return Optional.of(signIn);
        });
  }

  boolean isLive(SignIn signIn) {
    return database.read(
        tx -> tx.one(SQL.get("find"), row -> row, tenant, digest(signIn), tx.now()).isPresent());
  }

  void signOut(SignIn signIn) {
    database.write(tx -> tx.update(SQL.get("remove"), tenant, digest(signIn)));
  }

  private void requireGuessesLeft(Transaction tx, String sender) {
    tx.update(SQL.get("purge-guesses"), tenant, tx.now().minus(WINDOW));
    List<String> senders = tx.list(SQL.get("guesses"), row -> row.text("sender"), tenant);
    if (senders.size() >= GUESSES_OF_ALL
        || Collections.frequency(senders, sender) >= GUESSES_OF_ONE) {
      throw new UsherException(
          ErrorCode.LIMIT_REACHED, "Too many passcodes were wrong. Try again in ten minutes.");
    }
  }

  /** Under the passcode, so that changing that ends every sign-in. */
  private String digest(SignIn signIn) {
    return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, passcode.reveal())
        .hmacHex(signIn.cookie.reveal() + " " + signIn.key.reveal());
  }
}
