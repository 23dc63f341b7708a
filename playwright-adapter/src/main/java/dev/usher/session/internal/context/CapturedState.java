package dev.usher.session.internal.context;

import dev.usher.state.BrowserState;
import dev.usher.state.Omission;
import java.util.List;

/** What was read out of a context, and what had to be left out. */
public record CapturedState(BrowserState state, List<Omission> leftOut) {}
