package dev.usher.handoff;

/**
 * Something that can be fenced, shown to a person and driven by them, such as a browser session.
 * Only Usher implements it.
 */
public interface Surface {
  /** The name by which results and events refer to it. It is no secret. */
  String id();

  /** For {@link HandoffClient}. A wrapper of a surface returns the wrapped one's. */
  Wiring wiring();

  /** For {@link HandoffClient#announce}. Unlike {@link #wiring}, it never starts a desktop. */
  default Wiring listing() {
    return wiring();
  }
}
