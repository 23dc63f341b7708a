/** Not API. {@code usher init}: watches one login, and drafts the adapter that repeats it. */
@NullMarked
package dev.usher.cli.internal.init;

import org.jspecify.annotations.NullMarked;
