/** The {@code usher} command. Its contract is the command line, not these classes. */
@NullMarked
package dev.usher.cli;

import org.jspecify.annotations.NullMarked;
