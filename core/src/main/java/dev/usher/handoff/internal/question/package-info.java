/**
 * A handoff that is only a question: a login's code, or an approval on another device. {@link
 * dev.usher.handoff.internal.question.QuestionSurface} stands where a browser session would, so it
 * has the same links, passcode and notifiers.
 */
@NullMarked
package dev.usher.handoff.internal.question;

import org.jspecify.annotations.NullMarked;
