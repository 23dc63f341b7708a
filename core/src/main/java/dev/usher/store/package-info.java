/** Where logins, handoffs and pairings are kept, encrypted. */
@NullMarked
package dev.usher.store;

import org.jspecify.annotations.NullMarked;
