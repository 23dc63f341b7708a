package dev.usher.handoff.internal.admission;

/** The answer at the door. */
public sealed interface Admission permits ViewerSeat, ViewerRefusal, UsedLink {}
