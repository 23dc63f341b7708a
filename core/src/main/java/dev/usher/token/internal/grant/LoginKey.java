package dev.usher.token.internal.grant;

/**
 * Names a stored login.
 *
 * @param login one for each account and proxy
 * @param account the same for all the logins of an account
 * @param shown the account, for messages
 */
public record LoginKey(String login, String account, String shown, LoginLabel label) {}
