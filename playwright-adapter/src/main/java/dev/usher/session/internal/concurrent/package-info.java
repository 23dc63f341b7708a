/** Bounded waits on the browser, and the threads that run its callbacks. Every layer may use it. */
@NullMarked
package dev.usher.session.internal.concurrent;

import org.jspecify.annotations.NullMarked;
