package dev.usher.bench.agent;

import dev.usher.bench.agent.Sightings.Sighting;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/**
 * One tool on one app, with the rules that hold for all. Steps that need no look between them are
 * sent together if the tool can take them so. A step names only an element that a result has shown,
 * and a search is only for words of the task's statement.
 */
abstract class Contender implements AutoCloseable {
  /** What the script needs to learn once its steps are done. */
  enum Then {
    /** What is in the page now. */
    VIEW,
    /** That some words have appeared. */
    WAIT,
    /** The text around some words. */
    SEARCH,
    /** What the page looks like. */
    PICTURE,
    /** Only what the steps themselves say. */
    NOTHING
  }

  /** A model takes at least this long between calls, and it is not counted. */
  static final long THINKING_MILLIS = 1_500;

  private static final int MOST_ROUNDS = 12;

  private final Sightings sightings = new Sightings();
  private final List<String> transcript = new ArrayList<>();
  private String statement = "";
  private String lastResult = "";
  private int calls;
  private long characters;

  /** Does the steps, in as few calls as the tool allows. */
  abstract void perform(List<Step> steps, Then then, String words)
      throws IOException, InterruptedException;

  /**
   * Looks for elements that no result has shown.
   *
   * @param words what it may search for, or nothing if it must take a snapshot
   * @param thorough whether a cheaper look has failed
   */
  abstract void look(List<String> words, boolean thorough) throws IOException, InterruptedException;

  /** The picture that the last call took. */
  abstract byte[] screenshot() throws IOException;

  /** The file that a result has named for the last download. */
  abstract Path downloaded() throws IOException;

  @Override
  public abstract void close() throws IOException, InterruptedException;

  void begin(String task) {
    statement = task.toLowerCase(Locale.ROOT);
    sightings.clear();
    transcript.clear();
    calls = 0;
    characters = 0;
  }

  /** Steps that stay on the page. */
  void act(Step... steps) throws IOException, InterruptedException {
    perform(located(steps), Then.VIEW, "");
  }

  /** Steps that lead to another page, where the refs of this one mean nothing. */
  void go(Step... steps) throws IOException, InterruptedException {
    act(steps);
    sightings.clear();
    sightings.add(lastResult);
  }

  /** The last steps of a task, after which these words tell the script that it has worked. */
  void finish(String words, Step... steps) throws IOException, InterruptedException {
    perform(located(steps), Then.WAIT, words);
  }

  /** Steps after which the script needs a screenshot, and no text. */
  BufferedImage picture(Step... steps) throws IOException, InterruptedException {
    perform(located(steps), Then.PICTURE, "");
    return ImageIO.read(new ByteArrayInputStream(screenshot()));
  }

  Path download(Element link) throws IOException, InterruptedException {
    perform(located(Step.on(Step.Kind.DOWNLOAD, link, "")), Then.NOTHING, "");
    return downloaded();
  }

  /** Does the steps and searches for the words, until the text around them has the pattern. */
  String read(String words, String pattern, Step... steps)
      throws IOException, InterruptedException {
    if (!isStated(words)) {
      throw new IllegalArgumentException("The task does not say " + words);
    }
    Pattern found = Pattern.compile("(?m)^(?!.*(?i:no match|found 0)).*" + Pattern.quote(words));
    int rounds = 0;
    do {
      perform(located(steps), Then.SEARCH, words);
    } while (!found.matcher(lastResult).find() && ++rounds < MOST_ROUNDS);
    if (!Pattern.compile(pattern).matcher(lastResult).find()) {
      look(List.of(), true);
    }
    return said(pattern);
  }

  /** The pattern's group in the last result. */
  String said(String pattern) throws IOException {
    Matcher match = Pattern.compile(pattern).matcher(lastResult);
    if (!match.find()) {
      throw new IOException("no result showed " + pattern);
    }
    return match.group(1);
  }

  private List<Step> located(Step... steps) throws IOException, InterruptedException {
    for (int looks = 0; ; looks++) {
      List<Element> missing =
          List.of(steps).stream()
              .flatMap(step -> step.element().stream())
              .filter(element -> sightings.find(element).isEmpty())
              .toList();
      if (missing.isEmpty()) {
        return List.of(steps);
      }
      if (looks == 2) {
        throw new IOException("no result showed " + missing);
      }
      List<String> words =
          missing.stream().flatMap(element -> searchWord(element).stream()).toList();
      boolean searchable = looks == 0 && words.size() == missing.size();
      Thread.sleep(THINKING_MILLIS);
      look(searchable ? words.stream().distinct().toList() : List.of(), looks > 0);
    }
  }

  /** The longest word of its label that the task has too. */
  private Optional<String> searchWord(Element element) {
    return Stream.of(element.label().split(" ", -1))
        .filter(word -> !element.follows() && word.length() > 2 && isStated(word))
        .max(Comparator.comparingInt(String::length));
  }

  private boolean isStated(String words) {
    return statement.contains(words.toLowerCase(Locale.ROOT));
  }

  void forgetRefs() {
    sightings.clear();
  }

  Sighting seen(Step step) {
    return step.element().flatMap(sightings::find).orElseThrow();
  }

  /** The element's ref, unless it was shown without one, as a disabled button is. */
  Optional<String> ref(Step step) {
    return Optional.of(seen(step).ref()).filter(ref -> !ref.isEmpty());
  }

  String roleSelector(Step step) {
    return "role=%s[name=\"%s\"]".formatted(seen(step).role(), seen(step).name());
  }

  /**
   * Counts one call.
   *
   * @param result the text that the model is given, all of which counts
   * @param meaning the same as the model reads it, which is without any JSON escapes
   */
  void record(String request, String result, String meaning) {
    calls++;
    characters += result.length();
    lastResult = meaning;
    sightings.add(meaning);
    transcript.add("> " + request + "\n" + result);
  }

  Outcome outcome(String failure) {
    return new Outcome(calls, characters, failure, List.copyOf(transcript));
  }

  /**
   * How one task went.
   *
   * @param failure empty if the app confirms that it was done
   */
  record Outcome(int calls, long characters, String failure, List<String> transcript) {
    boolean done() {
      return failure.isEmpty();
    }
  }
}
