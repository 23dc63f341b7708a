package dev.usher.form.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import java.util.List;

/** The ways in which a form login ends badly, each with its cause and a next step. */
final class FormFailures {
  private static final String PRESS_ADVICE = "If a button there may be pressed, name it in press.";

  private FormFailures() {}

  /**
   * @param finding what the page does, as a verb phrase
   * @param otherwise a sentence on how to do without the person, or empty
   */
  static UsherException needsPerson(PageView<?> view, String finding, String otherwise) {
    return new UsherException(
        ErrorCode.HUMAN_REQUIRED,
        "The page at %s %s. %s"
            .formatted(
                view.place(),
                finding,
                otherwise.isEmpty()
                    ? "A person must go on from there."
                    : otherwise + " Otherwise a person must go on from there."));
  }

  /**
   * The page is of a kind that only a person may pass.
   *
   * @param heading a clause that quotes the page's heading, or empty
   */
  static UsherException atGate(PageView<?> view, String heading) {
    return switch (view.kind()) {
      case CAPTCHA -> needsPerson(view, "has a CAPTCHA", "");
      case NEW_PASSWORD -> needsPerson(view, "asks for a new password", "");
      case SENT_CODE ->
          needsPerson(view, "asks for a code that it has sent", "Give the user a mailbox.");
      case CONSENT ->
          needsPerson(view, "asks for consent" + heading, "To give it, name its button in press.");
      default -> needsPerson(view, "asks for a further step" + heading, PRESS_ADVICE);
    };
  }

  static UsherException unknownStep(PageView<?> view, String heading) {
    return needsPerson(view, "asks for something that Usher does not know" + heading, PRESS_ADVICE);
  }

  static UsherException noForm(PageView<?> view) {
    int status = view.top().status();
    if (status == 401) {
      return new UsherException(
          ErrorCode.UNEXPECTED_RESPONSE,
          "%s answered 401 with no login form. If it uses HTTP Basic, give the adapter login: basic."
              .formatted(view.place()));
    }
    if (status >= 400) {
      return new UsherException(
          ErrorCode.UNEXPECTED_RESPONSE,
          "%s answered with status %d, not with a login form. Check the URL, and the app's log."
              .formatted(view.place(), status));
    }
    return needsPerson(
        view,
        "has no login form, nor a link to one",
        "Give the URL of the login page, or form.start in the adapter.");
  }

  /**
   * The page turned a step down.
   *
   * @param what the credentials that the step sent, and whose they are
   * @param answer the status of the server's answer, or a constant of {@link LoginBrowser}
   * @param said what the page now says, in quotes
   */
  static UsherException refused(
      PageView<?> view, String what, int answer, boolean saysLocked, List<String> said) {
    String words = said.isEmpty() ? "" : " The page says " + said.get(0) + ".";
    if (answer == LoginBrowser.FAILED) {
      return new UsherException(
          ErrorCode.UNREACHABLE,
          "The form at %s could not reach its server.%s Check that the app and its API are up."
              .formatted(view.place(), words));
    }
    if (answer >= 500) {
      return new UsherException(
          ErrorCode.UNEXPECTED_RESPONSE,
          "%s answered the %s with status %d.%s It was sent once; see the app's log."
              .formatted(view.place(), what, answer, words));
    }
    if (saysLocked || answer == 423 || answer == 429) {
      return new UsherException(
          ErrorCode.LOCKED,
          "%s takes no %s for now.%s Wait, or have the account unlocked."
              .formatted(view.place(), what, words));
    }
    return new UsherException(
        ErrorCode.BAD_CREDENTIALS,
        "%s did not accept the %s.%s It was sent once. Check it before you try again."
            .formatted(view.place(), what, words));
  }

  static UsherException deadEnd(String start) {
    return new UsherException(
        ErrorCode.UNREACHABLE,
        "The login at %s led to a page that did not load. Check that the app and its identity provider are up."
            .formatted(Origin.of(start)));
  }

  static UsherException stuck(String place, boolean awaitsAnswer) {
    return awaitsAnswer
        ? new UsherException(
            ErrorCode.UNREACHABLE,
            "The form at %s was sent once, and no answer came in time. See the app's log, or raise the timeout."
                .formatted(place))
        : new UsherException(
            ErrorCode.TIMED_OUT,
            "The login got no further than %s in time. Raise the timeout, or let a person log in."
                .formatted(place));
  }
}
