/**
 * Not API. Usher's other modules reach sessions through {@code SessionAccess}. The packages below
 * this one are layers, each using only those after it: {@code lifecycle}; {@code login} and {@code
 * form}; {@code record} and {@code supply}; {@code context}; {@code protocol}; {@code driver};
 * {@code concurrent}. {@code live} shows a session to a person, and {@code redact} keeps secrets
 * out of what leaves it.
 */
@NullMarked
package dev.usher.session.internal;

import org.jspecify.annotations.NullMarked;
