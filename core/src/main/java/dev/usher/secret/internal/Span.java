package dev.usher.secret.internal;

import java.util.Comparator;
import java.util.List;

/** A stretch of text that holds a secret. The end is exclusive. */
record Span(int start, int end) {
  /** Masks all spans in one pass, so that masking one secret never hides half of another. */
  static String mask(String text, List<Span> spans) {
    if (spans.isEmpty()) {
      return text;
    }
    StringBuilder out = new StringBuilder();
    int done = -1;
    for (Span span : spans.stream().sorted(Comparator.comparingInt(Span::start)).toList()) {
      if (span.start > done) {
        out.append(text, Math.max(done, 0), span.start).append(Redactor.MASK);
      }
      done = Math.max(done, span.end);
    }
    return out.append(text, done, text.length()).toString();
  }

  String of(String text) {
    return text.substring(start, end);
  }
}
