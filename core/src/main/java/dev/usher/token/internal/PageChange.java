package dev.usher.token.internal;

import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import java.util.List;

/**
 * What a page has made of the login that it was given.
 *
 * @param replaced the page's new values, which are laid over the login's state
 * @param removed the login's cookies that these take the place of, as when a chunk is dropped
 * @param acted whether an agent has acted in the page, and so may have become another user
 */
public record PageChange(BrowserState replaced, List<Cookie> removed, boolean acted) {}
