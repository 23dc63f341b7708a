package dev.usher.session.internal.form;

import dev.usher.form.internal.Landmarks;
import dev.usher.session.internal.context.SessionContext;

/** Loads a page, and says whether it is logged in. */
@FunctionalInterface
public interface FormCheck {
  boolean isLoggedIn(SessionContext context, String url, Landmarks landmarks);
}
