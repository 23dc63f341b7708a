/**
 * Logs in through a real page, with no knowledge of the app and none of any browser library.
 *
 * <p>The page scripts beside these classes find the fields and say what {@link
 * dev.usher.form.internal.PageKind kind} of page shows. A {@link
 * dev.usher.form.internal.PageReader} runs them in every frame. {@link
 * dev.usher.form.internal.FormLogin} has the table of what to do on each kind, {@link
 * dev.usher.form.internal.FormEntry} types and submits, and {@link
 * dev.usher.form.internal.SecretGuard} keeps what was typed from straying. Afterwards a {@link
 * dev.usher.form.internal.LoginProbe} tells whether a page is logged in, helped by the {@link
 * dev.usher.form.internal.Landmarks} that the login learned.
 *
 * <p>A browser library takes part by implementing {@link dev.usher.form.internal.LoginBrowser}. A
 * new kind of page needs a test in {@code step.page.js} or {@code surroundings.page.js}, a constant
 * in {@code PageKind}, and a row in the table.
 */
@NullMarked
package dev.usher.form.internal;

import org.jspecify.annotations.NullMarked;
