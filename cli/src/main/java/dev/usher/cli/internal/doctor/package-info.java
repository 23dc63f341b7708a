/** Not API. {@code usher doctor}. */
@NullMarked
package dev.usher.cli.internal.doctor;

import org.jspecify.annotations.NullMarked;
