package dev.usher.form.internal;

import java.util.List;
import java.util.Set;

/**
 * What {@code survey.page.js} saw in one document. Controls go by role: {@code name}, {@code
 * password}, {@code standIn}, {@code code0}, {@code submit}, {@code opener}, {@code menu}, {@code
 * usePassword}, {@code dismiss}, {@code account}, {@code stay}, {@code passkey}, {@code byMail},
 * {@code onward}, {@code enrol}, {@code keyName}, and the adapter's own {@code press0} and {@code
 * field0}.
 *
 * @param document differs for each document that a frame loads
 * @param status of the answer that the document came in, or 0
 * @param loading whether it is blank, says that it is loading, or is about to move on
 * @param sparse whether it has so little on it that it exists to ask one thing
 * @param logout whether it shows a way to log out
 * @param logoutInMenu whether it has one that does not show
 * @param greets whether it shows the user's name
 * @param asks whether it shows any field, or a form's button
 * @param filled the fields that hold text; for {@code name}, the right text
 * @param covered the controls to press next that something lies over
 * @param hiddenLink where the opener leads, if it is in a closed menu
 * @param action where the form says that it goes, or empty
 * @param lacking the label of a field for whose sake the browser would not send the form, or empty
 * @param sends how often the form's button was pressed, or the form sent
 * @param stopped whether the page was kept from putting the password in a URL
 * @param refusals the lines that say a login was refused
 * @param lockouts those of them that speak only of a lock
 * @param complaints the refusals, and whatever else is styled as an error
 */
record PageSight(
    String document,
    PageKind kind,
    int status,
    boolean loading,
    boolean sparse,
    boolean captcha,
    boolean logout,
    boolean logoutInMenu,
    boolean greets,
    boolean asks,
    String heading,
    Set<String> controls,
    Set<String> filled,
    Set<String> disabled,
    Set<String> covered,
    String hiddenLink,
    String action,
    String lacking,
    int sends,
    boolean stopped,
    List<String> badSelectors,
    List<String> providers,
    List<String> refusals,
    List<String> lockouts,
    List<String> complaints,
    Elsewhere elsewhere,
    Set<String> landmarks,
    Set<String> hiddenLandmarks) {

  /**
   * What the page says is to happen outside it.
   *
   * @param keyed whether it speaks of a passkey
   * @param mailed whether it has sent a message
   * @param pushed whether it waits for an approval on another device
   * @param fromApp whether its code is an authenticator's
   * @param note the line that says so, or empty
   * @param number what must be matched on the other device, or empty
   */
  record Elsewhere(
      boolean keyed, boolean mailed, boolean pushed, boolean fromApp, String note, String number) {}

  boolean has(String role) {
    return controls.contains(role);
  }

  /** How many boxes the one-time code has. */
  int codeBoxes() {
    return (int) controls.stream().filter(role -> role.startsWith("code")).count();
  }
}
