/**
 * Not API. Where credentials are read from. {@code SourceSyntax} turns text such as {@code
 * env:NAME} into one of the {@code LocalSources} or a {@code CommandSource}.
 */
@NullMarked
package dev.usher.adapters.internal.source;

import org.jspecify.annotations.NullMarked;
