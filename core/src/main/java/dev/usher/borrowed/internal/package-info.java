/**
 * Logging in a browser that belongs to the caller. A binding for a driver implements {@link
 * dev.usher.borrowed.internal.BorrowedBrowser}. {@link dev.usher.borrowed.internal.BorrowedLogin}
 * gets the login, shows it to the app, and passes on each renewal. {@link
 * dev.usher.borrowed.internal.StorageOrder} is the storage to write on one origin.
 *
 * <p>{@code BorrowedForm} is the rung that fills in the form in that same browser.
 */
@NullMarked
package dev.usher.borrowed.internal;

import org.jspecify.annotations.NullMarked;
