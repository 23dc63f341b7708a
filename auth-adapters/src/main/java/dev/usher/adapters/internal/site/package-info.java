/** The adapter that stands behind a {@code Site}, for an app that has none of its own. */
@NullMarked
package dev.usher.adapters.internal.site;

import org.jspecify.annotations.NullMarked;
