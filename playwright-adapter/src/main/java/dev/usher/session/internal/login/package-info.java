/**
 * Puts a login in a session and keeps it there. {@code LoggedInOpen} gets a login and shows it to
 * the app, {@code LoginCheck} reads the app's answer, and {@code PersonRung} asks a person when
 * nothing else works. {@code LoginKeeper} then keeps the page and the cached login in step. The
 * session itself is reached through {@code LoginHost}.
 */
@NullMarked
package dev.usher.session.internal.login;

import org.jspecify.annotations.NullMarked;
