/**
 * The form rung: a login through the app's own page, in Chromium.
 *
 * <p>{@link dev.usher.session.internal.form.PlaywrightLoginBrowser} gives {@link
 * dev.usher.form.internal.FormLogin} its eyes and hands. It needs only Playwright's public API, so
 * it works in any context, also one that Usher did not make.
 *
 * <p>A {@link dev.usher.session.internal.form.PrivateLogin} runs one login in a context of its own,
 * and finds out whether its state works in another. {@link
 * dev.usher.session.internal.form.WatchedPages} lets a probe look at a session's tab.
 */
@NullMarked
package dev.usher.session.internal.form;

import org.jspecify.annotations.NullMarked;
