/** Not API. The built-in notifiers. */
@NullMarked
package dev.usher.handoff.internal.notify;

import org.jspecify.annotations.NullMarked;
