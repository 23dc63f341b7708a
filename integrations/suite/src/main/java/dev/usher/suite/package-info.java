/**
 * What the bindings for JUnit, TestNG and Cucumber hand to a test: {@link
 * dev.usher.suite.TestBrowsers}.
 */
@NullMarked
package dev.usher.suite;

import org.jspecify.annotations.NullMarked;
