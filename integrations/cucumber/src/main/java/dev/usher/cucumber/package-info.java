/**
 * Logged-in browsers in Cucumber scenarios. Add this package to the glue, and see {@link
 * dev.usher.cucumber.UsherCucumber}.
 */
@NullMarked
package dev.usher.cucumber;

import org.jspecify.annotations.NullMarked;
