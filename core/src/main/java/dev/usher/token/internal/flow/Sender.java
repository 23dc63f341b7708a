package dev.usher.token.internal.flow;

import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.internal.grant.Client;

/** Whose requests they are, and what one attempt carries from each to the next. */
public record Sender(Account account, Client client, CookieJar jar, Redactor redactor) {}
