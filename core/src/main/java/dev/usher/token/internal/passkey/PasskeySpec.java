package dev.usher.token.internal.passkey;

import dev.usher.token.CredentialSource;
import org.jspecify.annotations.Nullable;

/**
 * Where a user's passkey is.
 *
 * @param source null if it is in the store
 */
public record PasskeySpec(@Nullable CredentialSource source) {}
