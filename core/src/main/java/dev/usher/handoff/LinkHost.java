package dev.usher.handoff;

import java.net.URI;

/** The server that a person's link leads to: the gateway. Only Usher implements it. */
public interface LinkHost {
  /** Where a person reaches this host. It ends with a slash. */
  URI publicUrl();

  /** For {@link HandoffClient}. */
  Wiring wiring();
}
