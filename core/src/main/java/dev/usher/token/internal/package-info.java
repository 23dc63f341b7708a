/** What sessions and the command line need from a token manager. Not part of the API. */
@NullMarked
package dev.usher.token.internal;

import org.jspecify.annotations.NullMarked;
