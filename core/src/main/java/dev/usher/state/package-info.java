/** What a browser keeps for a site: cookies, storage and headers. */
@NullMarked
package dev.usher.state;

import org.jspecify.annotations.NullMarked;
