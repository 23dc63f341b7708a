package dev.usher.store.internal;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.TinkJsonProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.aead.PredefinedAeadParameters;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** An immutable Tink keyset. Its primary key is its newest; the store says which one is in use. */
public final class StoreKeys {
  static {
    try {
      AeadConfig.register();

    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM has no AES-GCM", e);
    }
  }

  private final KeysetHandle handle;
  private final Aead any;
  private final Map<Long, Aead> byId = new HashMap<>();

  private StoreKeys(KeysetHandle handle) throws GeneralSecurityException {
    this.handle = handle;
    any = aead(handle);
    for (int i = 0; i < handle.size(); i++) {
      byId.put((long) handle.getAt(i).getId(), aead(alone(handle.getAt(i)).build()));
    }
  }

  private static Aead aead(KeysetHandle handle) throws GeneralSecurityException {
    return handle.getPrimitive(RegistryConfiguration.get(), Aead.class);
  }

  private static KeysetHandle.Builder alone(KeysetHandle.Entry entry) {
    return KeysetHandle.newBuilder()
        .addEntry(KeysetHandle.importKey(entry.getKey()).withFixedId(entry.getId()).makePrimary());
  }

  private static StoreKeys of(KeysetHandle.Builder builder) {
    try {
      return new StoreKeys(builder.build());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Tink could not make a keyset", e);
    }
  }

  private static KeysetHandle.Builder.Entry newKey() {
    return KeysetHandle.generateEntryFromParameters(PredefinedAeadParameters.AES256_GCM)
        .withRandomId()
        .makePrimary();
  }

  public static StoreKeys generate() {
    return of(KeysetHandle.newBuilder().addEntry(newKey()));
  }

  /** Reads Tink's JSON; {@code source} names it in the error. */
  public static StoreKeys parse(Secret json, String source) {
    try {
      return new StoreKeys(
          TinkJsonProtoKeysetFormat.parseKeyset(
              json.reveal().replace("\uFEFF", "").strip(), InsecureSecretKeyAccess.get()));
    } catch (GeneralSecurityException | RuntimeException e) {
      // No cause: a parser's message can quote key material.
      throw new UsherException(
          ErrorCode.STORE_UNREADABLE,
          "Cannot read "
              + source
              + ": it is not a Tink JSON keyset of AES-GCM keys. Nothing was changed."
              + " Restore it from a backup; the store cannot be read without it.");
    }
  }

  public StoreKeys withNewKey() {
    return of(KeysetHandle.newBuilder(handle).addEntry(newKey()));
  }

  public StoreKeys newestOnly() {
    return of(alone(handle.getPrimary()));
  }

  public Secret export() {
    try {
      return Secret.of(
          TinkJsonProtoKeysetFormat.serializeKeyset(handle, InsecureSecretKeyAccess.get())
              .replaceAll("\\s", ""));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Tink could not write a keyset", e);
    }
  }

  long newestId() {
    return handle.getPrimary().getId();
  }

  Optional<byte[]> encrypt(long keyId, byte[] plain, byte[] boundTo) {
    Aead key = byId.get(keyId);
    try {
      return key == null ? Optional.empty() : Optional.of(key.encrypt(plain, boundTo));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Tink could not encrypt", e);
    }
  }

  Optional<byte[]> decrypt(byte[] sealed, byte[] boundTo) {
    try {
      return Optional.of(any.decrypt(sealed, boundTo));
    } catch (GeneralSecurityException e) {
      return Optional.empty();
    }
  }
}
