/** Fixtures that the tests of several modules share. */
@NullMarked
package dev.usher.testing;

import org.jspecify.annotations.NullMarked;
