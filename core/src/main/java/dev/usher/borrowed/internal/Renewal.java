package dev.usher.borrowed.internal;

import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import java.util.List;

/** The step from the state that a browser was given to that of a newer login. */
public record Renewal(BrowserState old, BrowserState next) {
  /** Only those that differ, so that a cookie which the server has since replaced is left alone. */
  public List<Cookie> changedCookies() {
    return next.cookies().stream().filter(cookie -> !old.cookies().contains(cookie)).toList();
  }

  /** The old login's cookies that the new one lacks, such as a chunk that it no longer needs. */
  public List<Cookie> droppedCookies() {
    return old.cookies().stream()
        .filter(was -> next.cookies().stream().noneMatch(now -> samePlace(was, now)))
        .toList();
  }

  public List<StorageOrder> storage() {
    return StorageOrder.between(old, next);
  }

  private static boolean samePlace(Cookie one, Cookie other) {
    return one.name().equals(other.name())
        && one.domain().equals(other.domain())
        && one.hostOnly() == other.hostOnly()
        && one.path().equals(other.path());
  }
}
