/**
 * Not API. The little that Usher asks of a desktop's X server itself. {@code DisplayConnection}
 * speaks the protocol; {@code SpareKeys} uses it to put any character on the keyboard.
 */
@NullMarked
package dev.usher.desktop.internal.x11;

import org.jspecify.annotations.NullMarked;
