/** Not API. Takes secrets out of Playwright's traces and aria snapshots. */
@NullMarked
package dev.usher.session.internal.redact;

import org.jspecify.annotations.NullMarked;
