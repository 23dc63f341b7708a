/** Not API. Takes secrets out of text, JSON and exceptions. */
@NullMarked
package dev.usher.secret.internal;

import org.jspecify.annotations.NullMarked;
