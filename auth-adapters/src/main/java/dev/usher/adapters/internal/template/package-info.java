/**
 * Not API. Text with variables. A {@code TemplateParser} splits it at load, the {@code Vocabulary}
 * checks each name once the file is read, and a {@code Scope} supplies the values of one attempt.
 */
@NullMarked
package dev.usher.adapters.internal.template;

import org.jspecify.annotations.NullMarked;
