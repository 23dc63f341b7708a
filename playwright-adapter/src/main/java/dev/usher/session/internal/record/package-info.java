/**
 * What a session remembers of its pages. {@code SessionLogs} has the console, network and dialog
 * logs, and {@code TraceRecorder} the trace. {@code TypedSecrets} learns what must be kept out of
 * both, and {@code RawTraces} removes the driver's unredacted files.
 */
@NullMarked
package dev.usher.session.internal.record;

import org.jspecify.annotations.NullMarked;
