package dev.usher.token;

import dev.usher.net.Origin;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A stored login, described with no secret. One that an earlier release stored has no origin, env
 * or user until it is next renewed, and nor has a damaged one. Only Usher implements it.
 */
public interface LoginSummary {
  /** An id for {@link TokenManager#forget}. It grants nothing. */
  String id();

  /** Where it is a login: the app's origin, and then any others that took part. */
  List<Origin> origins();

  /** Its env, as {@code adapter/name}, unless it is remembered. */
  Optional<String> env();

  /** The name that callers know its user by, unless it is remembered. */
  Optional<String> user();

  /** Whether a person made it for an agent, on a site with no adapter. */
  boolean isRemembered();

  /** For a remembered login, the one caller that may use it. Empty if every caller may. */
  Optional<String> caller();

  /** When it was made, or last renewed by Usher or by a page. */
  Instant updatedAt();

  /** When it ends. An env's login that has ended is still listed while it might be refreshed. */
  Instant expiresAt();
}
