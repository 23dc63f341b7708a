package dev.usher.store;

import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.store.internal.StoreKeys;

/**
 * The keys that encrypt a store: a Tink keyset of AES-256-GCM keys. Immutable. One machine needs
 * none of this, since the store makes its own; workers that share a database must share a keyset.
 */
public final class Keyset {
  private final StoreKeys keys;

  private Keyset(StoreKeys keys) {
    this.keys = keys;
  }

  /** A keyset with one new key. */
  public static Keyset generate() {
    return new Keyset(StoreKeys.generate());
  }

  /**
   * Reads what {@link #export()} wrote.
   *
   * @throws UsherException {@code store_unreadable} if it is not a keyset
   */
  public static Keyset parse(Secret json) {
    return new Keyset(StoreKeys.parse(json, "the keyset"));
  }

  /** These keys and a new one, which a store starts to use at {@link Store#rotateKey()}. */
  public Keyset withNewKey() {
    return new Keyset(keys.withNewKey());
  }

  /** The newest key alone, which is all that a store needs after {@link Store#rotateKey()}. */
  public Keyset withoutOldKeys() {
    return new Keyset(keys.newestOnly());
  }

  /** The keys as one line of Tink's JSON, the form that {@code USHER_KEYSET} takes. */
  public Secret export() {
    return keys.export();
  }
}
