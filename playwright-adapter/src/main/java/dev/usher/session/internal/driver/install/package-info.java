/**
 * Finds what must be on disk before anything starts. {@code DriverFiles} unpacks Playwright's
 * driver, {@code BrowserFinder} finds a Chromium, and {@code PlaywrightInternals} checks that this
 * Playwright has the private parts that Usher reaches by reflection.
 */
@NullMarked
package dev.usher.session.internal.driver.install;

import org.jspecify.annotations.NullMarked;
