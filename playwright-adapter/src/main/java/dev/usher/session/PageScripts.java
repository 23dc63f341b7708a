package dev.usher.session;

import dev.usher.internal.Resources;

/** The {@code *.page.js} files of this package, each of which is one function expression. */
final class PageScripts {
  private PageScripts() {}

  static String read(String name) {
    return Resources.text(PageScripts.class, name);
  }
}
