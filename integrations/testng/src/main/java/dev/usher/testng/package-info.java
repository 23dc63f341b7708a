/** Logged-in browsers in TestNG tests: see {@link dev.usher.testng.UsherTestNg}. */
@NullMarked
package dev.usher.testng;

import org.jspecify.annotations.NullMarked;
