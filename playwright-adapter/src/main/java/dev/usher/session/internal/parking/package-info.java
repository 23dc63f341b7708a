/**
 * What is kept of a parked session. {@code TabReading} decides whether tabs can be loaded again
 * without loss. A {@code ParkedSession} holds the options, state and URLs, {@code ParkedJson} is
 * its stored form, and {@code ParkedTable} keeps it, encrypted, under a {@code ParkedLabel}. The
 * steps of parking and of coming back are in {@code lifecycle.Parking}.
 */
@NullMarked
package dev.usher.session.internal.parking;

import org.jspecify.annotations.NullMarked;
