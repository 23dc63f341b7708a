package dev.usher.session;

import com.google.gson.JsonElement;
import dev.usher.internal.Resources;

/** The {@code *.page.js} files of this package, each of which is one function expression. */
final class PageScripts {
  private PageScripts() {}

  static String read(String name) {
    return Resources.text(PageScripts.class, name).strip().replaceFirst(";$", "");
  }

  /** Source that calls a function with one argument. */
  static String call(String function, JsonElement argument) {
    return "(" + function + ")(" + argument + ")";
  }
}
