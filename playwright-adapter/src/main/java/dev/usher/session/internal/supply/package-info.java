/**
 * Where a session's contexts come from. A {@code BrowserSupply} is one of: a {@code WarmPool},
 * which makes contexts ahead in one shared browser; a {@code Fleet} of remote browsers; an {@code
 * OwnBrowser} for each session; or a {@code CloudSupply}, which rents one.
 */
@NullMarked
package dev.usher.session.internal.supply;

import org.jspecify.annotations.NullMarked;
