/**
 * Not API. Turns a recording into an adapter. {@code Draft} gathers the steps, their rules and what
 * to inject, {@code ValueTracer} replaces each value with its variable, and {@code AdapterText}
 * writes the file.
 */
@NullMarked
package dev.usher.cli.internal.init.draft;

import org.jspecify.annotations.NullMarked;
