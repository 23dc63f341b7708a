package dev.usher.handoff.internal.door;

/** The answer at the door. */
public sealed interface Admission permits Seat, Refusal {}
