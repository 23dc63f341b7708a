/** What Usher's other modules need of sessions. Not part of the API. */
@NullMarked
package dev.usher.session.internal;

import org.jspecify.annotations.NullMarked;
