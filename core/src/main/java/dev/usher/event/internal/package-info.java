/** Not API. Delivery of events to listeners. */
@NullMarked
package dev.usher.event.internal;

import org.jspecify.annotations.NullMarked;
