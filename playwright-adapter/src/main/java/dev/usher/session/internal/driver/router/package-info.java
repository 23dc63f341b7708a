/**
 * Shares one Playwright driver between many sessions.
 *
 * <p>A {@code Playwright} serves one thread at a time and costs a Node process. So the {@code
 * Router} alone talks to the driver, and keeps a mirror of its objects. Each session has a {@code
 * SessionConnection} with two sides: the agent's, which is a Playwright connection of its own that
 * is told only about the objects it needs, and the {@code ControlChannel}, which speaks the raw
 * protocol from any thread. The {@code Fence} cuts off the first and leaves the second.
 *
 * <p>{@code RequestInterceptor} pauses requests for the whole browser, to add headers and refuse
 * documents. {@code Retention} and {@code Inbox} bound what a session holds, and {@code Oversize}
 * says what becomes of a message that was cut.
 *
 * <p>One lock, the router's, guards the state of every class here. Nothing blocks or calls foreign
 * code while it is held.
 */
@NullMarked
package dev.usher.session.internal.driver.router;

import org.jspecify.annotations.NullMarked;
