package dev.usher.adapters.internal.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Map;

/** The character sets that browsers use for a page's labels. */
final class WebCharsets {
  /** Browsers read each of these as the larger set that Windows made of it. */
  private static final Map<String, String> WIDER =
      Map.of(
          "ISO-8859-1", "windows-1252",
          "US-ASCII", "windows-1252",
          "ISO-8859-9", "windows-1254",
          "TIS-620", "x-windows-874",
          "Shift_JIS", "windows-31j",
          "GB2312", "GBK",
          "EUC-KR", "x-windows-949");

  private WebCharsets() {}

  static Charset forPage(Charset labelled) {
    return Charset.forName(WIDER.getOrDefault(labelled.name(), labelled.name()));
  }

  /** No form is sent in UTF-16. */
  static Charset forForm(Charset labelled) {
    return labelled.name().startsWith("UTF-") || !labelled.canEncode() ? UTF_8 : forPage(labelled);
  }
}
