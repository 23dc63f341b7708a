/**
 * A user's passkey. A {@link dev.usher.token.internal.passkey.Passkey} is the key itself, the
 * {@link dev.usher.token.internal.passkey.PasskeyTable} stores it and its counter, and {@link
 * dev.usher.token.internal.passkey.UsersPasskey} is one login's use of it. The browser signs.
 */
@NullMarked
package dev.usher.token.internal.passkey;

import org.jspecify.annotations.NullMarked;
