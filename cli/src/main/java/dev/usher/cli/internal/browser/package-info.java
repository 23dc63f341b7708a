/** {@code usher browser}: one persistent Chrome that other drivers attach to. */
@NullMarked
package dev.usher.cli.internal.browser;

import org.jspecify.annotations.NullMarked;
