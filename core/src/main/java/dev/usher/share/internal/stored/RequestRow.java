package dev.usher.share.internal.stored;

import dev.usher.net.Origin;
import dev.usher.share.LoginRequest;
import java.time.Instant;
import java.util.List;

/**
 * A login request as the store keeps it.
 *
 * @param reason why it was declined, as the protocol words it; otherwise empty
 */
public record RequestRow(
    String id,
    String pairing,
    List<Origin> origins,
    boolean viaProxy,
    Instant expiresAt,
    LoginRequest.Status status,
    String reason) {}
