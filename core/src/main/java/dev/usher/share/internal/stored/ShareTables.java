package dev.usher.share.internal.stored;

import dev.usher.store.internal.Database;
import dev.usher.store.internal.Transaction;
import java.util.function.Consumer;
import java.util.function.Function;

/** What one tenant's agent keeps about sharing. */
public record ShareTables(
    Database database, PairingTable pairings, RequestTable requests, MailTable mail) {
  public static ShareTables of(Database database, String tenant) {
    return new ShareTables(
        database, new PairingTable(tenant), new RequestTable(tenant), new MailTable(tenant));
  }

  public <T> T read(Function<Transaction, T> work) {
    return database.read(work);
  }

  public <T> T transaction(Function<Transaction, T> work) {
    return database.transaction(work);
  }

  public void write(Consumer<Transaction> work) {
    database.write(work);
  }

  public void sweep(Transaction tx) {
    requests.sweep(tx);
    mail.sweep(tx);
  }
}
