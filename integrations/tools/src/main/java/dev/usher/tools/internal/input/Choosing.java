package dev.usher.tools.internal.input;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Locator;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.tools.internal.outline.TextSearch;
import dev.usher.tools.internal.page.ElementFinder;
import dev.usher.tools.internal.page.Pause;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Chooses options of a select element, or of a dropdown that a page has built from other parts. */
public record Choosing(Locator list, ElementFinder finder) {
  private Duration limit() {
    return finder.reader().limit();
  }

  private double millis() {
    return (double) limit().toMillis();
  }

  /** Chooses each, by its label. In a select element, its value will do too. */
  public void choose(List<String> options) {
    try (Typing field = new Typing(list, finder.reader().redactor(), limit())) {
      if (field.isSelect() && !field.takesSeveral() && options.size() > 1) {
        throw new UsherException(ErrorCode.INVALID_ARGUMENT, "That list takes only one option.");
      }
      if (field.isSelect()) {
        field
            .field()
            .selectOption(
                options.toArray(String[]::new),
                new ElementHandle.SelectOptionOptions().setTimeout(millis()));
        return;
      }
    }
    options.forEach(this::pick);
  }

  /** Opens the dropdown, unless the option is inside it already, and clicks the option. */
  private void pick(String label) {
    List<String> inside = TextSearch.listed(finder.reader().tree(list), label);
    List<String> before = inside.isEmpty() ? offered(label) : List.of();
    if (inside.isEmpty()) {
      list.click(new Locator.ClickOptions().setTimeout(millis()));
    }
    // An option with this label elsewhere in the page was there before the dropdown opened.
    if (!Pause.until(limit().dividedBy(3), () -> clickOption(label, inside, before))) {
      throw new UsherException(
          ErrorCode.NOT_FOUND,
          "The dropdown was clicked, but showed no option with that label. Call browser_snapshot.");
    }
  }

  private boolean clickOption(String label, List<String> inside, List<String> before) {
    Optional<Locator> option =
        (inside.isEmpty() ? offered(label) : inside)
            .stream().filter(ref -> !before.contains(ref)).findFirst().flatMap(finder::byRef);
    option.ifPresent(found -> found.click(new Locator.ClickOptions().setTimeout(millis())));
    return option.isPresent();
  }

  private List<String> offered(String label) {
    return TextSearch.options(finder.reader().tree(), label);
  }
}
