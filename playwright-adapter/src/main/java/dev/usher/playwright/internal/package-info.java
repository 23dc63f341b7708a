/**
 * {@link dev.usher.playwright.internal.ContextLogin} ties a login to a context until it closes.
 * {@code BorrowedPage} writes state through one tab, and {@code HeaderRoute} adds headers.
 */
@NullMarked
package dev.usher.playwright.internal;

import org.jspecify.annotations.NullMarked;
