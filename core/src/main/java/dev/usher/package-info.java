/** The one exception that Usher throws, and its codes. */
@NullMarked
package dev.usher;

import org.jspecify.annotations.NullMarked;
