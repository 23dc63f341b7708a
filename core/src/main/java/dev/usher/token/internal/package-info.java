/**
 * What Usher's other modules need of logins. Not part of the API.
 *
 * <p>A session asks {@code Logins} for a {@code HeldLogin}, and passes its own ways of logging in
 * as {@code Rung}s, each of which is given a {@code Climb}. {@code TokenAccess} is the one way to
 * the hidden parts of the public types.
 *
 * <p>From the bottom up, the packages below are {@code grant} (what a login is), {@code credential}
 * (what may be sent where), {@code flow} (HTTP) and {@code cache} (who gets which login).
 */
@NullMarked
package dev.usher.token.internal;

import org.jspecify.annotations.NullMarked;
