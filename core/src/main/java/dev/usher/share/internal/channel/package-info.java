/** The share protocol's keys, envelopes and encodings, as docs/share-protocol.md defines them. */
@NullMarked
package dev.usher.share.internal.channel;

import org.jspecify.annotations.NullMarked;
