/**
 * Not API. What every module uses: {@code Home}, {@code PrivateFiles}, {@code TextFiles} and {@code
 * ScratchFolder} for files, {@code Threads} and {@code Retries} for waiting, and {@code Accessor}
 * for the way into an API package's hidden parts.
 */
@NullMarked
package dev.usher.internal;

import org.jspecify.annotations.NullMarked;
