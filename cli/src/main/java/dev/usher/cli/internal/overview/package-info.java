/** Not API. {@code usher sessions} and {@code usher handoffs}: the lists of the owner's page. */
@NullMarked
package dev.usher.cli.internal.overview;

import org.jspecify.annotations.NullMarked;
