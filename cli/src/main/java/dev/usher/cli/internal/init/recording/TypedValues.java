package dev.usher.cli.internal.init.recording;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What went into the login's fields. A person may have typed none of it.
 *
 * @param trusted the origins that a login by the form had to trust
 */
public record TypedValues(
    String username, @Nullable Secret password, @Nullable Secret code, Set<Origin> trusted) {}
