package dev.usher.tools.internal.input;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.secret.internal.SecretNames;
import dev.usher.tools.internal.page.PageScript;
import dev.usher.tools.internal.page.TimeLimit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Replaces what one field holds, in a way that the page sees as typing, and then checks it. It
 * works on a handle, which dies with its document, so the page cannot change origin midway.
 */
public final class Typing implements AutoCloseable {
  /** What the field holds afterwards. Anything else is thrown. */
  public enum Outcome {
    EXACT,
    /** The same characters, with others between them or in another case, as in a phone number. */
    REFORMATTED,
    /** The page took the field away before it could be read. */
    UNCHECKED
  }

  private static final PageScript FIELD = new PageScript(Typing.class, "field");
  private static final PageScript DESCRIBE = new PageScript(Typing.class, "describe");
  private static final PageScript BOXES = new PageScript(Typing.class, "boxes");
  private static final Set<String> TEXT_TYPES =
      Set.of("text", "search", "textarea", "email", "url", "tel");
  private static final int MOST_BOXES = 12;
  private static final int MOST_KEYS = 200;

  private final Page page;
  private final Redactor redactor;
  private final Duration limit;
  private final List<JSHandle> handles = new ArrayList<>();
  private final ElementHandle field;
  private final JsonNode description;

  /** Finds the field that an element stands for, which may be inside it or named by it. */
  public Typing(Locator element, Redactor redactor, Duration limit) {
    this.page = element.page();
    this.redactor = redactor;
    this.limit = limit;
    ElementHandle given =
        keep(element.elementHandle(new Locator.ElementHandleOptions().setTimeout(millis())));
    field = requireNonNull(keep(FIELD.handleOn(given, "", limit)).asElement());
    description = DESCRIBE.on(field, "", limit);
  }

  public ElementHandle field() {
    return field;
  }

  /** Whether it is a select element, or a dropdown that takes no text. */
  public boolean isChoice() {
    return isSelect() || isKind("dropdown");
  }

  /** Whether the browser treats it as a password field, which a textarea never is. */
  public boolean isPassword() {
    return description.path("type").asText().equals("password");
  }

  boolean takesSeveral() {
    return description.path("multiple").asBoolean();
  }

  boolean isSelect() {
    return isKind("select");
  }

  /** Whether it is a checkbox, a radio button or a switch. */
  public boolean isToggle() {
    return isKind("toggle");
  }

  private boolean isKind(String kind) {
    return description.path("kind").asText().equals(kind);
  }

  /**
   * Enters the model's own text.
   *
   * @throws UsherException {@code conflict} if the field then holds something else
   */
  public Outcome enter(String text) {
    if (isKind("editor")) {
      return exactOrFail(new EditorInput(field, page.keyboard(), limit).replace(text));
    }
    Map<String, String> attributes = new HashMap<>();
    description
        .path("attributes")
        .properties()
        .forEach(entry -> attributes.put(entry.getKey(), entry.getValue().asText()));
    return enterInField(text.replace("\r\n", "\n"), SecretNames.isSecretField(attributes));
  }

  /**
   * Enters a credential. It goes only into this field, or into the boxes that it is the first of.
   */
  public Outcome enter(Secret credential) {
    redactor.add(credential);
    return enterInField(credential.reveal(), true);
  }

  private Outcome enterInField(String text, boolean secret) {
    if (!isKind("field")) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "That element takes no text. Use browser_select for a list and browser_click for a"
              + " checkbox, or find the field with browser_snapshot.");
    }
    int maxLength = description.path("maxLength").asInt();
    boolean tooLong = maxLength >= 0 && text.length() > maxLength;
    String code = text.replaceAll("[\\s-]", "");
    if (tooLong) {
      return spread(code, secret)
          .orElseThrow(
              () ->
                  new UsherException(
                      ErrorCode.INVALID_ARGUMENT,
                      "That field takes at most %d characters, so nothing was typed."
                          .formatted(maxLength)));
    }
    boolean plainText = !secret && TEXT_TYPES.contains(description.path("type").asText());
    Optional<Outcome> outcome =
        plainText && text.matches("(?s).*[!-~]") ? endWithKey(text) : Optional.empty();
    return outcome
        .or(() -> fillWhole(text))
        .or(() -> spread(code, secret))
        .or(() -> plainText && text.length() <= MOST_KEYS ? keyByKey(text) : Optional.empty())
        .orElseGet(() -> exactOrFail(false));
  }

  /** As fast as a paste, and the page still sees a real key go down and up. */
  private Optional<Outcome> endWithKey(String text) {
    int last = text.length() - 1;
    fill(field, text.substring(0, last));
    // A page that draws the field anew at each input gives the new one the focus.
    TimeLimit.run(limit, () -> page.keyboard().type(text.substring(last)));
    return check(text);
  }

  /** A secret goes in whole, so that no part of it can follow the focus to another field. */
  private Optional<Outcome> fillWhole(String text) {
    fill(field, text);
    Optional<Outcome> outcome = check(text);
    String type = description.path("type").asText();
    if (outcome.isPresent() && (TEXT_TYPES.contains(type) || type.equals("password"))) {
      pressUnlessGone(field, "End");
    }
    return outcome;
  }

  /** For a field that builds its value from key events, as some input masks do. */
  private Optional<Outcome> keyByKey(String text) {
    if (text.contains("\n")) {
      return Optional.empty();
    }
    fill(field, "");
    TimeLimit.run(limit, () -> page.keyboard().type(text));
    return check(text);
  }

  /** Puts one character in each box, if the field is the first of a row of that many. */
  private Optional<Outcome> spread(String code, boolean secret) {
    if (!code.matches("\\p{Alnum}{2," + MOST_BOXES + "}")) {
      return Optional.empty();
    }
    Map<String, JSHandle> boxes = keep(BOXES.handleOn(field, code.length(), limit)).getProperties();
    handles.addAll(boxes.values());
    if (boxes.size() < code.length()) {
      return Optional.empty();
    }
    for (int at = 0; at < code.length(); at++) {
      ElementHandle box = requireNonNull(requireNonNull(boxes.get("" + at)).asElement());
      String character = code.substring(at, at + 1);
      if (secret) {
        redactor.add(Secret.of(character));
      }
      if (!value(box).orElse("").isEmpty()) {
        fill(box, "");
      }
      press(box, character);
      // Many pages send the code at its last character, and then clear or remove the boxes.
      Optional<String> held = value(box);
      if (at == code.length() - 1 && held.orElse("").isEmpty()) {
        return Optional.of(Outcome.UNCHECKED);
      }
      exactOrFail(held.filter(character::equalsIgnoreCase).isPresent());
    }
    return Optional.of(Outcome.EXACT);
  }

  private Optional<Outcome> check(String text) {
    Optional<String> held = value(field);
    if (held.isEmpty()) {
      return Optional.of(Outcome.UNCHECKED);
    }
    if (held.get().equals(text)) {
      return Optional.of(Outcome.EXACT);
    }
    boolean mayFormat = !description.path("type").asText().matches("textarea|password");
    return mayFormat && isFormatted(held.get(), text)
        ? Optional.of(Outcome.REFORMATTED)
        : Optional.empty();
  }

  /** A field may add punctuation. If it drops some, -1.5 has become 15. */
  private static boolean isFormatted(String held, String text) {
    String wanted = text.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
    int matched = 0;
    for (char next : held.toLowerCase(Locale.ROOT).toCharArray()) {
      if (matched < wanted.length() && next == wanted.charAt(matched)) {
        matched++;
      } else if (Character.isLetterOrDigit(next)) {
        return false;
      }
    }
    return matched == wanted.length();
  }

  /** The message quotes nothing: only a snapshot knows what must be masked. */
  private static Outcome exactOrFail(boolean holds) {
    if (!holds) {
      throw new UsherException(
          ErrorCode.CONFLICT,
          "The text was typed, but the page changed or refused it, and the field now holds"
              + " something else. Nothing was submitted. Call browser_snapshot to see it.");
    }
    return Outcome.EXACT;
  }

  private Optional<String> value(ElementHandle input) {
    try {
      JsonNode now = DESCRIBE.on(input, "", limit);
      return now.path("gone").asBoolean()
          ? Optional.empty()
          : Optional.of(now.path("value").asText());
    } catch (PlaywrightException documentIsGone) {
      return Optional.empty();
    }
  }

  private boolean isGone(ElementHandle input) {
    return value(input).isEmpty();
  }

  private void fill(ElementHandle input, String text) {
    input.fill(text, new ElementHandle.FillOptions().setTimeout(millis()));
  }

  private void press(ElementHandle input, String key) {
    input.press(key, new ElementHandle.PressOptions().setTimeout(millis()));
  }

  private void pressUnlessGone(ElementHandle input, String key) {
    try {
      press(input, key);
    } catch (PlaywrightException e) {
      if (!isGone(input)) {
        throw e;
      }
    }
  }

  private double millis() {
    return (double) limit.toMillis();
  }

  private <T extends JSHandle> T keep(T handle) {
    handles.add(handle);
    return handle;
  }

  @Override
  public void close() {
    handles.forEach(JSHandle::dispose);
  }
}
