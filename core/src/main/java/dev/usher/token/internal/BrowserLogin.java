package dev.usher.token.internal;

import dev.usher.state.BrowserState;
import dev.usher.token.internal.grant.Client;

/** What a login left in a browser, and how that browser appeared to the server. */
public record BrowserLogin(BrowserState state, Client client) {}
