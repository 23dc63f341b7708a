package dev.usher.form.internal;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import okhttp3.HttpUrl;

/**
 * One look at a tab.
 *
 * @param frame the frame that asks for most, and {@code sight} what it shows
 * @param all every frame that answered, the main one first
 */
record PageView<F extends ShownPages.Frame>(F frame, PageSight sight, List<Part<F>> all) {
  record Part<F>(F frame, PageSight sight) {}

  PageKind kind() {
    return sight.kind();
  }

  PageSight top() {
    return all.get(0).sight();
  }

  String url() {
    return all.get(0).frame().url();
  }

  /** The first frame that has a control. */
  Optional<Part<F>> having(String role) {
    return all.stream().filter(part -> part.sight().has(role)).findFirst();
  }

  boolean showsLogout() {
    return all.stream().anyMatch(part -> part.sight().logout());
  }

  /** The page's address for a message: its query and parameters may hold a secret. */
  String place() {
    return url().split("[?#;]", 2)[0];
  }

  /** For a log. It has nothing of the page's own words. */
  String summary() {
    return "%s at %s%s%s%s, with %s, of which %s are filled"
        .formatted(
            kind(),
            place(),
            top().loading() ? ", loading" : "",
            sight.sparse() ? ", sparse" : "",
            showsLogout() ? ", a way to log out" : "",
            new TreeSet<>(sight.controls()),
            new TreeSet<>(sight.filled()));
  }

  /** Whether the tab is at a URL's origin and path. */
  boolean isAt(String url) {
    return Objects.equals(pageOf(url()), pageOf(url));
  }

  static String pageOf(String url) {
    HttpUrl parsed = HttpUrl.parse(url);
    return parsed == null
        ? url
        : parsed.newBuilder().query(null).fragment(null).toString().replaceFirst("/+$", "");
  }
}
