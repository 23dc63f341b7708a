package dev.usher.share;

import dev.usher.store.internal.Database;
import dev.usher.store.internal.Transaction;
import java.util.function.Consumer;
import java.util.function.Function;

/** What one tenant's agent keeps about sharing. */
record Tables(Database database, PairingTable pairings, RequestTable requests, MailTable mail) {
  static Tables of(Database database, String tenant) {
    return new Tables(
        database, new PairingTable(tenant), new RequestTable(tenant), new MailTable(tenant));
  }

  <T> T read(Function<Transaction, T> work) {
    return database.read(work);
  }

  <T> T transaction(Function<Transaction, T> work) {
    return database.transaction(work);
  }

  void write(Consumer<Transaction> work) {
    database.write(work);
  }

  void sweep(Transaction tx) {
    requests.sweep(tx);
    mail.sweep(tx);
  }
}
