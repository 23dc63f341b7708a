package dev.usher.token.internal;

import dev.usher.state.BrowserState;

/** What a person's login left in a browser, and how that browser appeared to the server. */
public record PersonLogin(BrowserState state, Client client) {}
