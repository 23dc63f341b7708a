/**
 * What an agent has asked of a person. Each {@code Ask} words one {@code PersonWait} for a model: a
 * takeover, a login from their own browser, or a {@code PendingOpen} that needs either. {@code
 * RememberedLogins} keeps what a person logged in to, so that they are asked once, and {@code
 * LoginConsent} asks their leave for that.
 */
@NullMarked
package dev.usher.tools.internal.ask;

import org.jspecify.annotations.NullMarked;
