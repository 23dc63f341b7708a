/** Usher's tools for Spring AI. */
@NullMarked
package dev.usher.springai;

import org.jspecify.annotations.NullMarked;
