/** Programs that show the API in use. */
@NullMarked
package dev.usher.examples;

import org.jspecify.annotations.NullMarked;
