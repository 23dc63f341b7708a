/** What happened, for metrics and an audit trail. No event holds a secret. */
@NullMarked
package dev.usher.event;

import org.jspecify.annotations.NullMarked;
