/**
 * Decides whether a login is good, and who gets the next one.
 *
 * <p>{@code LoginCache} has a {@code CachedLogin} for each account, and {@code LoginRules} is the
 * table of what happens to it next. When a new login is needed, the {@code Ladder} tries each rung
 * ({@code RefreshRung}, {@code StepsRung}, then the caller's own) under {@code AccountLocks} and
 * {@code OutagePauses}. A session has a {@code SessionHold}, whose reports go to the {@code
 * RejectionPolicy} and to {@code PageWriteBack}. {@code WatchedLocks} tells a waiter who has an
 * account.
 */
@NullMarked
package dev.usher.token.internal.cache;

import org.jspecify.annotations.NullMarked;
