/** A detached process that keeps something running after the command that started it. */
@NullMarked
package dev.usher.cli.internal.supervisor;

import org.jspecify.annotations.NullMarked;
