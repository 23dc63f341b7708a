package dev.usher.gateway.internal.relay;

import dev.usher.secret.Secret;
import java.security.SecureRandom;
import java.util.Locale;

/** Pairing codes: 40 random bits in Crockford's base 32, such as {@code 7KQ2-M9XD}. */
final class Codes {
  private static final String ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  private static final SecureRandom RANDOM = new SecureRandom();

  private Codes() {}

  static Secret random() {
    StringBuilder code = new StringBuilder();
    RANDOM.ints(8, 0, ALPHABET.length()).forEach(index -> code.append(ALPHABET.charAt(index)));
    return Secret.of(code.insert(4, '-').toString());
  }

  /** The same however a person types it: in any case or spacing, with O for 0, and I or L for 1. */
  static Secret canonical(Secret typed) {
    String plain = typed.reveal().toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "");
    return Secret.of(plain.replace('O', '0').replace('I', '1').replace('L', '1'));
  }
}
