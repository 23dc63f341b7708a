/** Origins and proxies. */
@NullMarked
package dev.usher.net;

import org.jspecify.annotations.NullMarked;
