/**
 * Not API. How an env is reached. A {@code NetworkRoute} is its {@link dev.usher.token.Network}
 * with the files and secrets read: {@code TlsSettings}, a {@code BasicCredentials} gate and a
 * proxy. {@code ProxyChoice} and {@code BrowserDns} find the way that Chromium would take, and
 * {@code NetworkFaults} says why a connection failed.
 */
@NullMarked
package dev.usher.token.internal.network;

import org.jspecify.annotations.NullMarked;
