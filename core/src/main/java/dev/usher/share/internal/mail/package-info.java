/**
 * Messages between an agent and a person's browser. {@code RelayMailbox} moves them between the
 * store and the relay, and {@code Bundle} reads a shared login, dropping whatever was not asked
 * for.
 */
@NullMarked
package dev.usher.share.internal.mail;

import org.jspecify.annotations.NullMarked;
