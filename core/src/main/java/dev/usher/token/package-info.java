/**
 * Logins. A {@link dev.usher.token.FrontendAdapter} says how an app logs in; a {@link
 * dev.usher.token.TokenManager} does the requests, the locking, the caching and the refreshing.
 */
@NullMarked
package dev.usher.token;

import org.jspecify.annotations.NullMarked;
