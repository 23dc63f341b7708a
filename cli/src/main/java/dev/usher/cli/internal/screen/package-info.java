/** Not API. {@code usher screen}: a bot's desktop. */
@NullMarked
package dev.usher.cli.internal.screen;

import org.jspecify.annotations.NullMarked;
