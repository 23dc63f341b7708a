/**
 * {@code scripts/bench agent}: the same tasks through three browser tools, counted in calls and in
 * characters of results. A {@code Task} is written once, as {@code Step}s on elements that it names
 * by role and label. A {@code Contender} turns steps into its tool's calls, and may name only an
 * element that is among its {@code Sightings}. {@code AgentCase} runs and reports them.
 */
@NullMarked
package dev.usher.bench.agent;

import org.jspecify.annotations.NullMarked;
