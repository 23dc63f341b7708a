package dev.usher.handoff;

/**
 * An opaque value through which Usher's modules reach each other. It has no operations, so holding
 * a {@link Surface} gives no way to send a person's input or to lift a fence. Only Usher implements
 * it.
 */
public interface Wiring {}
