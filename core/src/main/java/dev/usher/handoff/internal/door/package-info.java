/** Not API. How the gateway lets a viewer in. The gateway carries messages; core decides. */
@NullMarked
package dev.usher.handoff.internal.door;

import org.jspecify.annotations.NullMarked;
