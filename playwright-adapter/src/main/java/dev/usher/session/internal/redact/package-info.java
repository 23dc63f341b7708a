/**
 * Not API. Takes secrets out of Playwright's traces ({@code TraceRedactor}), and out of snapshots
 * and screenshots ({@code MaskedPage}). {@code SecretSeal} keeps one in a field from being changed
 * into text that would not be masked.
 */
@NullMarked
package dev.usher.session.internal.redact;

import org.jspecify.annotations.NullMarked;
