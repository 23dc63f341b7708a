/** {@code usher share}: pairing with browsers, and asking them for logins. */
@NullMarked
package dev.usher.cli.internal.share;

import org.jspecify.annotations.NullMarked;
