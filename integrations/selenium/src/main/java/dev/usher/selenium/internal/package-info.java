/**
 * {@link dev.usher.selenium.internal.DriverLogin} ties a login to a driver. {@code BorrowedDriver}
 * writes state through its current tab, and {@code DriverCookies} reaches the cookie jar in the
 * best way that the driver has.
 *
 * <p>{@code DriverPages} lets the form engine look at the driver's pages and type into them.
 */
@NullMarked
package dev.usher.selenium.internal;

import org.jspecify.annotations.NullMarked;
