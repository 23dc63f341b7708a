/**
 * Input that takes more than one Playwright call. {@code Typing} enters text in a field, a row of
 * code boxes or an editor, and checks what it then holds. {@code Gestures} drags and scrolls.
 */
@NullMarked
package dev.usher.tools.internal.input;

import org.jspecify.annotations.NullMarked;
