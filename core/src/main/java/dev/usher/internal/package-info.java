/** Not API. Files, folders and threads as every module uses them. */
@NullMarked
package dev.usher.internal;

import org.jspecify.annotations.NullMarked;
