/**
 * What an agent keeps about sharing: its pairings, its login requests and its unsent mail, a table
 * each.
 */
@NullMarked
package dev.usher.share.internal.stored;

import org.jspecify.annotations.NullMarked;
