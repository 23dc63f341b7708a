package dev.usher.form.internal;

import dev.usher.form.internal.LoginBrowser.Form;
import dev.usher.net.Origin;
import java.util.regex.Pattern;

/**
 * The page on which a login has come to rest, and the reasons for and against believing in it.
 *
 * @param start the page that led to the form
 */
record LastPage(PageView<Form> view, String start, LoginProgress progress) {
  private static final Pattern LOGIN_PATH =
      Pattern.compile("(?i)log-?[io]n|sign[_-]?in|auth|[2m]fa|challenge|verif|consent|factor");
  private static final Pattern SETTINGS_PATH =
      Pattern.compile("(?i)pass|secur|setting|pref|account|profil|user|[2m]fa|otp|factor");
  private static final Pattern FAILURE_URL = Pattern.compile("(?i)error|fail|denied|invalid");
  private static final Pattern ID_IN_URL = Pattern.compile("[?;#].|[\\w-]{12}");

  /** A settings page that the caller asked for may be about passwords, and is no gate for that. */
  boolean isAskedFor() {
    return view.isAt(start)
        && SETTINGS_PATH.matcher(afterOrigin(start)).find()
        && !progress.formWasAt(start)
        && view.kind() != PageKind.CONSENT
        && view.kind() != PageKind.STAY;
  }

  /** Whether it is a further step of the login, of no kind that is known. */
  boolean asksForMore() {
    PageSight top = view.top();
    boolean isLoginPage =
        !Origin.parse(view.url()).equals(Origin.parse(start))
            || (!view.isAt(start) && LOGIN_PATH.matcher(view.place()).find());
    return top.asks() && top.sparse() && isLoginPage && top.complaints().isEmpty();
  }

  boolean saysNo() {
    PageSight top = view.top();
    boolean leadsBack = top.sparse() && (top.has("opener") || !top.complaints().isEmpty());
    return !view.showsLogout()
        && (view.kind() != PageKind.OTHER
            || top.status() >= 400
            || (leadsBack && !progress.isWelcomedBy(view))
            || FAILURE_URL.matcher(afterOrigin(view.url())).find());
  }

  /**
   * Whether it could be logged in with no cookie or storage. A bare new document at a plain address
   * has nowhere to keep a login, so it is a refusal in words that are not known.
   */
  boolean mayHoldLogin() {
    PageSight top = view.top();
    boolean hasAPlace =
        !progress.isBack(view)
            || !top.sparse()
            || ID_IN_URL.matcher(afterOrigin(view.url())).find();
    return view.showsLogout() || progress.isWelcomedBy(view) || (hasAPlace && !top.has("opener"));
  }

  private static String afterOrigin(String url) {
    return url.replaceFirst("^\\w+://[^/]*", "");
  }
}
