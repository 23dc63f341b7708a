/** Not API. The web server that every part of the gateway is mounted on. */
@NullMarked
package dev.usher.gateway.internal;

import org.jspecify.annotations.NullMarked;
