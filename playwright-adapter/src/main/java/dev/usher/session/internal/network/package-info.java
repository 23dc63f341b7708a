/**
 * Not API. Gives one browser context its env's network settings. {@code ContextNetwork} sets what
 * Chromium can be told for a context. A CA or a client certificate cannot be, so those go through a
 * {@code TlsRelay}, whose {@code Uplink} makes and checks each connection.
 */
@NullMarked
package dev.usher.session.internal.network;

import org.jspecify.annotations.NullMarked;
