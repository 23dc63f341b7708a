/** Not API. What every subcommand is given: the common options, output and exit statuses. */
@NullMarked
package dev.usher.cli.internal;

import org.jspecify.annotations.NullMarked;
