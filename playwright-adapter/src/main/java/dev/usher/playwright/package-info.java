/**
 * Logs in a Playwright browser that the caller already has: see {@link
 * dev.usher.playwright.PlaywrightLogins}. This package calls only what the public API of Playwright
 * 1.52 has, and uses no CDP.
 */
@NullMarked
package dev.usher.playwright;

import org.jspecify.annotations.NullMarked;
