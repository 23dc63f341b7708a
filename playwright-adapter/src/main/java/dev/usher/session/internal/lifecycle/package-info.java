/**
 * A session from its open to its end. {@code ManagedSession} holds its present context and orders a
 * fence, a change of context and a close. {@code AgentSession} is the side that the agent holds,
 * and {@code SessionSurface} the side that a handoff controls. {@code ContextSetup} makes an unused
 * context a session's. {@code SessionRegistry} lists a manager's sessions, and {@code Housekeeping}
 * closes the idle ones. An {@code AheadPool} keeps sessions loaded before they are asked for.
 *
 * <p>{@code Parking} moves an idle session to the store and back, by the {@code ParkingSteps}. Its
 * users hold a {@code ParkableSession}, whose {@code Presence} is empty while it is parked. {@code
 * SessionDirectory} finds a manager's sessions, live or parked.
 */
@NullMarked
package dev.usher.session.internal.lifecycle;

import org.jspecify.annotations.NullMarked;
