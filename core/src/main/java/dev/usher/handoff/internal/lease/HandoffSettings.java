package dev.usher.handoff.internal.lease;

import dev.usher.event.UsherListener;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.Notifier;
import dev.usher.secret.Secret;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a client was built with, already checked.
 *
 * @param pace how often the store is consulted
 */
public record HandoffSettings(
    String tenant,
    List<Notifier> notifiers,
    List<UsherListener> listeners,
    @Nullable Secret passcode,
    Duration linkLifetime,
    Duration idleTimeout,
    @Nullable Consumer<HandoffResult> outcomeHandler,
    Duration pace) {}
