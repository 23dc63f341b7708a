package dev.usher.handoff.internal.admission;

import dev.usher.handoff.HandoffStatus;

/** What became of the handoff of a link that a person acted on. Only its bearer is told. */
public record UsedLink(HandoffStatus outcome, boolean pageKept) implements Admission {}
