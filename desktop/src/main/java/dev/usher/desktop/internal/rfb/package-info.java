/** Not API. The VNC protocol (RFC 6143), as far as filtering and screenshots need it. */
@NullMarked
package dev.usher.desktop.internal.rfb;

import org.jspecify.annotations.NullMarked;
