/** Not API. The takeover page and its socket. */
@NullMarked
package dev.usher.gateway.internal.takeover;

import org.jspecify.annotations.NullMarked;
