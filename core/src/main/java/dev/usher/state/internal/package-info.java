/** Not API. The forms that browser state takes in the store and in files. */
@NullMarked
package dev.usher.state.internal;

import org.jspecify.annotations.NullMarked;
