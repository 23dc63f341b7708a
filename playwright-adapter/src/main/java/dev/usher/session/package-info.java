/** Isolated browser sessions that open already logged in. Start at {@code SessionManager}. */
@NullMarked
package dev.usher.session;

import org.jspecify.annotations.NullMarked;
