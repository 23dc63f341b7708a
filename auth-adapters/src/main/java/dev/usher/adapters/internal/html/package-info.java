/**
 * Not API. A response as a browser with no scripts would see it: a {@code FetchedPage}, and the
 * request that its {@code HtmlForm} would send.
 */
@NullMarked
package dev.usher.adapters.internal.html;

import org.jspecify.annotations.NullMarked;
