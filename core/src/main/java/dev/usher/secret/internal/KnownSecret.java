package dev.usher.secret.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.usher.secret.internal.Needle.Fit;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides how to search for one secret. The likelier it is to occur in other text by chance, the
 * narrower the search; what is not searched for is left to {@link Structure}.
 */
final class KnownSecret {
  private static final Pattern TOO_COMMON = Pattern.compile("(?s).{0,5}|[A-Za-z]{0,7}|\\s*");
  private static final Pattern WORD = Pattern.compile("(?s).{0,7}|[A-Za-z]{0,15}|\\d{0,11}");
  private static final Pattern FIELD_NAME = Pattern.compile("(?i)password|passphrase");

  /** Long values are sought in pieces, which bounds a pattern's depth and finds a cut-off copy. */
  private static final int PIECE = 128;

  private KnownSecret() {}

  static List<Needle> needles(String secret) {
    if (TOO_COMMON.matcher(secret).matches() || FIELD_NAME.matcher(secret).matches()) {
      return List.of();
    }
    Fit fit = WORD.matcher(secret).matches() ? Fit.WHOLE_WORD : Fit.ANYWHERE;
    return Stream.concat(
            pieces(secret).distinct().map(piece -> new Needle(piece, fit)),
            base64Forms(secret).stream()
                .flatMap(KnownSecret::pieces)
                .distinct()
                .map(piece -> new Needle(piece, Fit.BASE64)))
        .toList();
  }

  /** The last piece overlaps the one before it, so that none is short. */
  private static Stream<String> pieces(String value) {
    int[] points = value.codePoints().toArray();
    int length = Math.min(PIECE, points.length);
    return IntStream.iterate(0, at -> at < points.length, at -> at + PIECE)
        .mapToObj(at -> new String(points, Math.min(at, points.length - length), length));
  }

  /** For each of the three alignments, the characters that depend on the secret alone. */
  private static Set<String> base64Forms(String secret) {
    String json = new String(JsonStringEncoder.getInstance().quoteAsString(secret));
    Set<String> forms = new LinkedHashSet<>();
    for (String inner : List.of(secret, json, URLEncoder.encode(secret, UTF_8))) {
      for (int shift = 0; shift < 3; shift++) {
        byte[] bytes = (" ".repeat(shift) + inner).getBytes(UTF_8);
        String whole = Base64.getEncoder().encodeToString(bytes);
        String core = whole.substring((shift * 8 + 5) / 6, bytes.length * 8 / 6);
        forms.add(core);
        forms.add(core.replace('+', '-').replace('/', '_'));
      }
    }
    return forms;
  }
}
