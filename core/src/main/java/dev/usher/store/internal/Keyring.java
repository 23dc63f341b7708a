package dev.usher.store.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.PrivateFiles;
import dev.usher.secret.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a store's keys come from: a value that was given, or a file that may gain keys. */
public final class Keyring {
  private static final Duration WAIT = Duration.ofSeconds(30);

  private final String source;
  private final @Nullable Path file;
  private volatile @Nullable StoreKeys keys;

  private Keyring(String source, @Nullable Path file, @Nullable StoreKeys keys) {
    this.source = source;
    this.file = file;
    this.keys = keys;
  }

  public static Keyring given(Secret json, String source) {
    return new Keyring(source, null, StoreKeys.parse(json, source));
  }

  public static Keyring inFile(Path file) {
    return new Keyring("the keyset " + file, file, null);
  }

  /** Tries the keys in hand, then the file again, since another process may have rotated. */
  <T> Optional<T> attempt(Function<StoreKeys, Optional<T>> use) {
    return Optional.ofNullable(keys).flatMap(use).or(() -> reload().flatMap(use));
  }

  /** The keys for a store that has none in use yet. Only this creates the file. */
  StoreKeys forNewStore() {
    return change(found -> found.orElseGet(StoreKeys::generate));
  }

  /** The keys to rotate to. A file gains a key and keeps the rest, which backups still need. */
  StoreKeys forRotation() {
    return change(found -> found.map(StoreKeys::withNewKey).orElseGet(StoreKeys::generate));
  }

  boolean isMissing() {
    return file != null && !Files.exists(file);
  }

  private StoreKeys change(Function<Optional<StoreKeys>, StoreKeys> change) {
    if (file == null) {
      return Objects.requireNonNull(keys);
    }
    Path folder = Objects.requireNonNull(file.getParent());
    try (StoreLock unused = new FileLocks(folder.resolve("locks")).acquire("keyset", WAIT)) {
      Optional<StoreKeys> found = reload();
      StoreKeys next = change.apply(found);
      if (!found.equals(Optional.of(next))) {
        PrivateFiles.write(file, next.export().reveal().getBytes(UTF_8));
      }
      keys = next;
      return next;
    } catch (IOException e) {
      throw inaccessible(e);
    }
  }

  private Optional<StoreKeys> reload() {
    if (file == null) {
      return Optional.empty();
    }
    try {
      StoreKeys read =
          StoreKeys.parse(Secret.of(new String(Files.readAllBytes(file), UTF_8)), source);
      keys = read;
      return Optional.of(read);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw inaccessible(e);
    }
  }

  private UsherException inaccessible(IOException cause) {
    return new UsherException(
        ErrorCode.STORE_UNAVAILABLE,
        "Cannot use " + source + " (" + cause + "). Check its owner, its mode and the free space.",
        cause);
  }

  @Override
  public String toString() {
    return source;
  }
}
