package dev.usher.internal;

import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;

/** Makes one key of several strings. */
public final class Digests {
  private Digests() {}

  /** SHA-256 in hex. Each part is prefixed by its length, so no two lists run together alike. */
  public static String of(List<String> parts) {
    return DigestUtils.sha256Hex(
        parts.stream().map(part -> part.length() + ":" + part).collect(Collectors.joining()));
  }

  public static String of(String... parts) {
    return of(List.of(parts));
  }
}
