/**
 * Puts a login in a session and keeps it there. {@code LoggedInOpen} gets a login and shows it to
 * the app, {@code LoginCheck} reads the app's answer, {@code FormRung} logs in through the app's
 * form, and each {@code PersonRung} is a way to ask a person when nothing else works. {@code
 * People} lists those, and a {@code PersonWait} follows one request. {@code LoginKeeper} then keeps
 * the page and the cached login in step. The session itself is reached through {@code LoginHost}.
 */
@NullMarked
package dev.usher.session.internal.login;

import org.jspecify.annotations.NullMarked;
