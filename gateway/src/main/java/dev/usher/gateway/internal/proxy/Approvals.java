package dev.usher.gateway.internal.proxy;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;

/** Who may use the proxy, and for what. */
@FunctionalInterface
public interface Approvals {
  /** Whether this is the pairing's password, and its person approved the target's host and port. */
  boolean allows(String pairing, Secret password, Origin target);
}
