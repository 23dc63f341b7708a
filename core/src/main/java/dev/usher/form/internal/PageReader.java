package dev.usher.form.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.usher.form.internal.PageView.Part;
import dev.usher.internal.Resources;
import dev.usher.internal.Stopwatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Looks at a browser's newest tab again and again, and knows how long it has been at rest. */
final class PageReader<F extends ShownPages.Frame> {
  /** The function that gives the element of a role, which {@link #role} makes the argument for. */
  static final String ASK = script("ask");

  private static final String INSTALL_AND_ASK =
      "(question) => (%s)(question, () => (%s)({words: %s, dom: %s, step: %s, surroundings: %s, factors: %s}))"
          .formatted(
              ASK,
              script("survey"),
              script("words"),
              script("dom"),
              script("step"),
              script("surroundings"),
              script("factors"));

  private static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES).build();

  private static final int MAX_FRAMES = 12;
  private static final long SLOWEST_POLL_MILLIS = 200;

  /** A page that polls or ticks never rests. It counts as resting this long after its last step. */
  private static final Duration RESTLESS = Duration.ofSeconds(5);

  private final ShownPages<F> pages;
  private final String order;
  private final Predicate<String> trusted;
  private final Stopwatch sinceStep = new Stopwatch();
  private final Stopwatch sinceChange = new Stopwatch();
  private final Stopwatch sinceTraffic = new Stopwatch();
  private List<Object> step = List.of();
  private int landmarks;
  private boolean loading = true;
  private boolean busy;
  private boolean due = true;

  /**
   * @param trusted the URLs whose frames may speak for the page, besides the main one
   */
  PageReader(ShownPages<F> pages, Order order, Predicate<String> trusted) {
    this.pages = pages;
    this.trusted = trusted;
    this.order =
        JSON.valueToTree(
                Map.of(
                    "username",
                    order.username(),
                    "press",
                    order.press(),
                    "fields",
                    order.fields(),
                    "acting",
                    order.acting(),
                    "byMail",
                    order.byMail()))
            .toString();
  }

  /**
   * What the scripts need to know. With {@code acting} they may scroll, and listen to the page.
   * With {@code byMail} they prefer a form that takes no password.
   */
  record Order(
      String username, List<String> press, List<String> fields, boolean acting, boolean byMail) {}

  static String script(String name) {
    return Resources.function(PageReader.class, name + ".page.js");
  }

  static String role(String name) {
    return JSON.valueToTree(name).toString();
  }

  /** The next look, after a pause that grows while nothing happens. Nothing between documents. */
  Optional<PageView<F>> next() {
    if (!due) {
      pages.pause(
          Duration.ofMillis(Math.min(SLOWEST_POLL_MILLIS, 10 + sinceStep.read().toMillis() / 8)));
    }
    due = false;
    // A request that ends during the look may not have changed the page yet.
    boolean wasBusy = pages.isBusy();
    Optional<PageView<F>> view = pages.tabs().stream().findFirst().flatMap(this::read);
    busy = wasBusy || pages.isBusy();
    note(view);
    return view;
  }

  /** Something was done to the page: what rest it had is over, and the next look is at once. */
  void acted() {
    sinceStep.restart();
    sinceChange.restart();
    due = true;
  }

  /** Whether the page has finished loading, and has neither changed nor fetched for this long. */
  boolean hasRested(Duration time) {
    if (loading) {
      return !busy && sinceTraffic.isPast(RESTLESS) && sinceStep.isPast(RESTLESS.plus(time));
    }
    return (!busy && sinceChange.isPast(time) && sinceTraffic.isPast(time))
        || sinceStep.isPast(RESTLESS.plus(time));
  }

  /** Whether the page has asked for the same thing for this long, whatever else it has done. */
  boolean hasStood(Duration time) {
    return sinceStep.isPast(time);
  }

  private void note(Optional<PageView<F>> view) {
    List<Object> now =
        view.map(it -> List.<Object>of(it.sight().document(), it.kind(), it.top().loading()))
            .orElse(List.of());
    int marks = view.map(it -> it.sight().landmarks().hashCode()).orElse(0);
    if (!now.equals(step)) {
      sinceStep.restart();
    }
    if (!now.equals(step) || marks != landmarks) {
      sinceChange.restart();
    }
    if (busy) {
      sinceTraffic.restart();
    }
    step = now;
    landmarks = marks;
    loading = view.map(it -> it.kind() == PageKind.OTHER && it.top().loading()).orElse(true);
  }

  private Optional<PageView<F>> read(List<F> frames) {
    List<Part<F>> parts = new ArrayList<>();
    for (F frame : frames.subList(0, Math.min(MAX_FRAMES, frames.size()))) {
      sight(frame).ifPresent(sight -> parts.add(new Part<>(frame, sight)));
      if (parts.isEmpty()) {
        return Optional.empty();
      }
    }
    // Another site's frame is passed over for any form of the app's own. If it is all there is, a
    // login must say why it will not fill it in.
    Comparator<Part<F>> byKind = Comparator.comparing(part -> part.sight().kind());
    return parts.stream()
        .filter(part -> part.equals(parts.get(0)) || trusted.test(part.frame().url()))
        .min(byKind)
        .map(
            own ->
                own.sight().kind() != PageKind.OTHER || own.sight().logout()
                    ? own
                    : parts.stream()
                        .filter(part -> part.sight().kind() == PageKind.PASSWORD)
                        .findFirst()
                        .orElse(own))
        .map(part -> new PageView<>(part.frame(), part.sight(), List.copyOf(parts)));
  }

  private Optional<PageSight> sight(F frame) {
    return frame
        .call(ASK, order)
        .flatMap(text -> text.isEmpty() ? frame.call(INSTALL_AND_ASK, order) : Optional.of(text))
        .flatMap(PageReader::parse);
  }

  private static Optional<PageSight> parse(String text) {
    try {
      return Optional.ofNullable(JSON.readValue(text, PageSight.class));
    } catch (JsonProcessingException tamperedWith) {
      return Optional.empty();
    }
  }
}
