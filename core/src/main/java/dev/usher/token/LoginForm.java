package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How to log in through an app's own page. Most pages need only {@link #automatic()}. Immutable:
 * each setter returns a changed copy.
 */
public final class LoginForm {
  private static final LoginForm AUTOMATIC = new LoginForm(null, List.of(), Map.of(), Map.of());

  private final @Nullable String start;
  private final List<String> presses;
  private final Map<String, String> fields;
  private final Map<String, String> credentialFields;

  private LoginForm(
      @Nullable String start,
      List<String> presses,
      Map<String, String> fields,
      Map<String, String> credentialFields) {
    this.start = start;
    this.presses = presses;
    this.fields = fields;
    this.credentialFields = credentialFields;
  }

  /** Finds the form from the app's first page, and fills in the name, password and TOTP code. */
  public static LoginForm automatic() {
    return AUTOMATIC;
  }

  /** Looks for the form at a path of the app, or at a URL on one of the env's origins. */
  public LoginForm start(String pathOrUrl) {
    return new LoginForm(given("start", pathOrUrl), presses, fields, credentialFields);
  }

  /** Where to look for the form, if not on the app's first page. */
  public Optional<String> start() {
    return Optional.ofNullable(start);
  }

  /**
   * Presses the button, link or checkbox with this whole caption, in any case, if it shows. Usher
   * chooses no identity provider and gives no consent but those named here.
   */
  public LoginForm press(String caption) {
    List<String> more = new ArrayList<>(presses);
    more.add(given("caption to press", caption));
    return new LoginForm(start, List.copyOf(more), fields, credentialFields);
  }

  /** The captions to press, in the order in which they are tried on a page. */
  public List<String> presses() {
    return presses;
  }

  /** Puts text that is no secret in the field or list that a CSS selector finds, if it shows. */
  public LoginForm field(String selector, String text) {
    return new LoginForm(start, presses, with(fields, selector, text), credentialFields);
  }

  /** The text for each selector. */
  public Map<String, String> fields() {
    return fields;
  }

  /** Puts the user's credential of this name in a field, where it is guarded as a password is. */
  public LoginForm credentialField(String selector, String credential) {
    return new LoginForm(
        start, presses, fields, with(credentialFields, selector, given("credential", credential)));
  }

  /** The name of the credential for each selector. */
  public Map<String, String> credentialFields() {
    return credentialFields;
  }

  private Map<String, String> with(Map<String, String> map, String selector, String value) {
    if (fields.containsKey(selector) || credentialFields.containsKey(selector)) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The login form has two values for " + selector + ". Keep one.");
    }
    Map<String, String> more = new LinkedHashMap<>(map);
    more.put(given("selector", selector), value);
    return Collections.unmodifiableMap(more);
  }

  private static String given(String what, String value) {
    if (value.isBlank()) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "A login form's " + what + " is empty. Give one, or leave it out.");
    }
    return value;
  }
}
