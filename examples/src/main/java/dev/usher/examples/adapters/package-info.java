/** An adapter written in Java. */
@NullMarked
package dev.usher.examples.adapters;

import org.jspecify.annotations.NullMarked;
