package dev.usher.cli.internal.init.recording;

import dev.usher.secret.Secret;
import org.jspecify.annotations.Nullable;

/** What went into the login's fields. A person may have typed none of it. */
public record TypedValues(String username, @Nullable Secret password, @Nullable Secret code) {}
