/** Values that must not be printed. */
@NullMarked
package dev.usher.secret;

import org.jspecify.annotations.NullMarked;
