/** Logged-in pages as JUnit 5 test parameters. */
@NullMarked
package dev.usher.junit;

import org.jspecify.annotations.NullMarked;
