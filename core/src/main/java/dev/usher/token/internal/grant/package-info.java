/**
 * What a login is, and how it is stored. A {@code Grant} is one login's values with their {@code
 * Lifetime}. {@code GrantStorage} holds the true copy: in memory for a per-session login, and
 * otherwise in the {@code LoginTable}, as sealed {@code GrantJson}.
 */
@NullMarked
package dev.usher.token.internal.grant;

import org.jspecify.annotations.NullMarked;
