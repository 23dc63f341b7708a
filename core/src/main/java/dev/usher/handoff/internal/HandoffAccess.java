package dev.usher.handoff.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.LinkHost;
import dev.usher.handoff.Surface;
import dev.usher.handoff.Wiring;
import dev.usher.handoff.internal.admission.LinkAdmitters;

/** The one way to what a {@link Wiring} holds. It is put in when the wiring is made, for good. */
public final class HandoffAccess {
  private HandoffAccess() {}

  private record OfSurface(SurfaceControl control) implements Wiring {}

  private record OfBot(Listable bot) implements Wiring {}

  private record OfLinkHost(LinkAdmitters admitters) implements Wiring {}

  public static Wiring wiring(SurfaceControl control) {
    return new OfSurface(control);
  }

  public static Wiring wiring(LinkAdmitters admitters) {
    return new OfLinkHost(admitters);
  }

  public static Wiring listing(Listable bot) {
    return new OfBot(bot);
  }

  public static Listable listable(Surface surface) {
    return surface.listing() instanceof OfBot wiring ? wiring.bot() : control(surface);
  }

  public static SurfaceControl control(Surface surface) {
    if (surface.wiring() instanceof OfSurface wiring) {
      return wiring.control();
    }
    throw foreign();
  }

  public static LinkAdmitters admitters(LinkHost host) {
    if (host.wiring() instanceof OfLinkHost wiring) {
      return wiring.admitters();
    }
    throw foreign();
  }

  private static UsherException foreign() {
    return new UsherException(
        ErrorCode.INVALID_ARGUMENT,
        "Only Usher's own sessions and gateways can take part in a handoff.");
  }
}
