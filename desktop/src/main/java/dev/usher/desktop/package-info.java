/** A private X desktop for each bot, on Linux. */
@NullMarked
package dev.usher.desktop;

import org.jspecify.annotations.NullMarked;
