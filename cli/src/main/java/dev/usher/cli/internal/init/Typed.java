package dev.usher.cli.internal.init;

import dev.usher.secret.Secret;
import org.jspecify.annotations.Nullable;

/** What went into the login's fields. A person may have typed none of it. */
record Typed(String username, @Nullable Secret password, @Nullable Secret code) {}
