package dev.usher.form.internal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The ids, headings and captions that a page showed when logged in and never when logged out. They
 * stand in for a marker that nobody wrote. Only their hashes are kept.
 */
public final class Landmarks {
  /** Nothing is known of the app. */
  public static final Landmarks NONE = new Landmarks("", Set.of());

  private static final int KEPT = 60;

  private final String page;
  private final Set<String> hashes;

  private Landmarks(String page, Set<String> hashes) {
    this.page = page;
    this.hashes = hashes;
  }

  static Landmarks learn(PageView<?> loggedIn, Set<String> loggedOut) {
    return new Landmarks(
        hash(PageView.pageOf(loggedIn.url())),
        shownIn(loggedIn)
            .filter(mark -> !loggedOut.contains(mark))
            .map(Landmarks::hash)
            .sorted()
            .limit(KEPT)
            .collect(toUnmodifiableSet()));
  }

  /** Reads what {@link #toString()} wrote. */
  public static Landmarks parse(String text) {
    List<String> words = Arrays.asList(text.split(" ", -1));
    return new Landmarks(words.get(0), Set.copyOf(words.subList(1, words.size())));
  }

  static Stream<String> shownIn(PageView<?> view) {
    return view.all().stream().flatMap(part -> part.sight().landmarks().stream());
  }

  /** Whether at least half of them show. */
  boolean mostlyShowIn(PageView<?> view) {
    return areMostlyAmong(shownIn(view));
  }

  boolean areMostlyAmong(Stream<String> shown) {
    return !isEmpty() && 2 * count(shown) >= hashes.size();
  }

  boolean isEmpty() {
    return hashes.isEmpty();
  }

  /** Whether some are known, and not one shows. */
  boolean areMissingFrom(PageView<?> view) {
    return !isEmpty() && count(shownIn(view)) == 0;
  }

  /** Whether they were learned on this very page. */
  boolean belongTo(PageView<?> view) {
    return page.equals(hash(PageView.pageOf(view.url())));
  }

  private long count(Stream<String> shown) {
    return shown.map(Landmarks::hash).distinct().filter(hashes::contains).count();
  }

  private static String hash(String mark) {
    return Integer.toUnsignedString(mark.hashCode(), Character.MAX_RADIX);
  }

  @Override
  public String toString() {
    return Stream.concat(Stream.of(page), hashes.stream().sorted()).collect(joining(" "));
  }
}
