/**
 * Logins, made over HTTP and kept alive.
 *
 * <p>A {@link dev.usher.token.FrontendAdapter} says how an app logs in. It declares each {@link
 * dev.usher.token.Env} where the app runs, and each user, whose credentials come from a {@link
 * dev.usher.token.CredentialSource}. A user in an env is an {@link dev.usher.token.Account}.
 *
 * <p>An adapter does no I/O. It returns a {@link dev.usher.token.Step}: a {@link
 * dev.usher.token.Request} and the {@link dev.usher.token.Flow} that reads its {@link
 * dev.usher.token.Response}, or an end. An {@link dev.usher.token.AdapterTester} runs those steps
 * in a unit test.
 *
 * <p>A {@link dev.usher.token.TokenManager} sends the requests, and locks, caches and renews the
 * resulting {@link dev.usher.token.Login}.
 */
@NullMarked
package dev.usher.token;

import org.jspecify.annotations.NullMarked;
