/** Not API. The agent's and the person's ways into a running desktop. */
@NullMarked
package dev.usher.desktop.internal;

import org.jspecify.annotations.NullMarked;
