/** A small shop with a real login, for {@code usher demo} and for tests. */
@NullMarked
package dev.usher.examples.demo;

import org.jspecify.annotations.NullMarked;
