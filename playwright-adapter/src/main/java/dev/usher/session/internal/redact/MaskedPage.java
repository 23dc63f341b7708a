package dev.usher.session.internal.redact;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.AriaSnapshotMode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.secret.internal.SecretNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One reading of a page, with its password, one-time-code and card fields masked. It masks any
 * field that it cannot examine.
 */
public final class MaskedPage {
  private static final List<String> TELLING_ATTRIBUTES =
      List.of("type", "autocomplete", "name", "id", "placeholder", "maxlength");
  private static final Pattern LINK = Pattern.compile("(?m)(?<=- /url: ).++$");
  private static final Duration TIME_FOR_FIELDS = Duration.ofSeconds(15);
  private static final String MASK_COLOR = "#555555";
  private static final int SHORTEST_BY_VALUE = 3;
  private static final int MILLIS_FOR_ATTRIBUTE = 5_000;

  private final Page page;
  private final Redactor redactor;
  private final List<Locator> secretFields = new ArrayList<>();
  private List<FilledField> filled = List.of();
  private final long deadline = System.nanoTime() + TIME_FOR_FIELDS.toNanos();

  /** Each secret that it finds in a field is added to the redactor. */
  public MaskedPage(Page page, Redactor redactor) {
    this.page = page;
    this.redactor = redactor;
  }

  /** The element that a snapshot's {@code [ref=e7]} stands for. */
  public static Locator byRef(Page page, String ref) {
    return page.locator("aria-ref=" + ref);
  }

  /** The aria snapshot of the page, with references. */
  public String snapshot() {
    return mask(page.ariaSnapshot(new Page.AriaSnapshotOptions().setMode(AriaSnapshotMode.AI)));
  }

  /** The aria snapshot of one element, with references. */
  public String snapshot(Locator part) {
    return mask(part.ariaSnapshot(new Locator.AriaSnapshotOptions().setMode(AriaSnapshotMode.AI)));
  }

  /** A PNG of the viewport or the whole page, with filled secret fields painted over. */
  public byte[] screenshot(boolean fullPage) {
    Page.ScreenshotOptions options =
        new Page.ScreenshotOptions().setFullPage(fullPage).setMaskColor(MASK_COLOR);
    return painted(fields -> page.screenshot(options.setMask(fields)));
  }

  /** A PNG of one element, painted over in the same way. */
  public byte[] screenshot(Locator part) {
    Locator.ScreenshotOptions options = new Locator.ScreenshotOptions().setMaskColor(MASK_COLOR);
    return painted(fields -> part.screenshot(options.setMask(fields)));
  }

  /**
   * If the secret fields changed while it was taken, it is taken again with every field painted.
   */
  private byte[] painted(Function<List<Locator>, byte[]> camera) {
    snapshot();
    List<FilledField> before = secretOnes(filled);
    before.forEach(field -> secretFields.add(field.element()));
    byte[] picture = camera.apply(secretFields);
    if (before.equals(secretOnes(FilledField.in(page)))) {
      return picture;
    }
    secretFields.addAll(FilledField.everyField(page));
    return camera.apply(secretFields);
  }

  private List<FilledField> secretOnes(List<FilledField> fields) {
    return fields.stream().filter(this::holdsSecret).toList();
  }

  private boolean holdsSecret(FilledField field) {
    String value = field.value().reveal();
    return field.secretByKind()
        || (!field.choice() && (isKnown(value) || !redactor.known(value).equals(value)));
  }

  /**
   * The page as a PDF.
   *
   * @throws UsherException {@code not_allowed} while a secret field is filled, since a PDF keeps
   *     the text under any paint
   */
  public byte[] pdf() {
    snapshot();
    if (!secretFields.isEmpty() || !secretOnes(filled).isEmpty()) {
      throw new UsherException(
          ErrorCode.NOT_ALLOWED,
          "A password, code or card field on this page is filled, and a PDF cannot hide it. Take a"
              + " screenshot instead.");
    }
    return page.pdf(new Page.PdfOptions().setPrintBackground(true));
  }

  private String mask(String snapshot) {
    filled = FilledField.in(page);
    filled.stream()
        .filter(field -> field.secretByKind() && !field.choice())
        .forEach(field -> redactor.add(field.value()));
    String masked = redactor.known(AriaText.mask(snapshot, this::isSecret, this::isSecretChoice));
    // A field may have any role, and the redactor finds a short secret only by its place.
    for (FilledField field : filled) {
      String value = field.value().reveal();
      if (field.secretByKind() && !field.choice() && value.length() >= SHORTEST_BY_VALUE) {
        masked =
            masked.replaceAll("(?m): \"?" + Pattern.quote(value) + "\"?$", ": " + Redactor.MASK);
      }
    }
    return LINK.matcher(masked)
        .replaceAll(url -> Matcher.quoteReplacement(redactor.text(url.group())));
  }

  private boolean isSecret(AriaText.Field field) {
    List<FilledField> alike =
        filled.stream().filter(each -> each.value().equals(field.value())).toList();
    if (!alike.isEmpty()
        && secretOnes(alike).isEmpty()
        && !SecretNames.isSecretField(Map.of("label", field.name()))) {
      return false;
    }
    if (field.ref().isEmpty()) {
      return true;
    }
    Locator element = byRef(page, field.ref());
    Map<String, String> attributes = new HashMap<>(Map.of("label", field.name()));
    boolean examined = read(element, attributes);
    if (SecretNames.isSecretField(attributes)) {
      // It stays masked if the page repeats it, or a "show password" button changes the field.
      redactor.add(field.value());
    } else if (examined && !isKnown(field.value().reveal())) {
      return false;
    }
    secretFields.add(element);
    return true;
  }

  /** The redactor is not told: it would mask that one option in the list, and so point it out. */
  private boolean isSecretChoice(AriaText.Field select) {
    if (select.ref().isEmpty()) {
      return true;
    }
    Locator element = byRef(page, select.ref());
    Map<String, String> attributes = new HashMap<>(Map.of("label", select.name()));
    if (read(element, attributes) && !SecretNames.isSecretField(attributes)) {
      return false;
    }
    secretFields.add(element);
    return true;
  }

  /** The session may have masked the value already, on its way from the browser. */
  private boolean isKnown(String value) {
    return value.contains(Redactor.MASK) || redactor.isKnown(value);
  }

  private boolean read(Locator element, Map<String, String> attributes) {
    if (System.nanoTime() - deadline > 0) {
      return false;
    }
    Locator.GetAttributeOptions soon =
        new Locator.GetAttributeOptions().setTimeout(MILLIS_FOR_ATTRIBUTE);
    try {
      for (String name : TELLING_ATTRIBUTES) {
        attributes.computeIfAbsent(name, unused -> element.getAttribute(name, soon));
      }
      return true;
    } catch (PlaywrightException goneSinceTheSnapshot) {
      return false;
    }
  }
}
