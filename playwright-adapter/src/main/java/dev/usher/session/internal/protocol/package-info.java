/**
 * Typed handles on what is in a browser. With {@code driver}, this is the only package that names a
 * method of Playwright's private protocol or matches its error text.
 *
 * <p>Start at {@code BrowserHandle}, one session's share of a browser. It leads to a {@code
 * ContextHandle}, its {@code PageHandle}s and their {@code FrameHandle}s, and reports their events.
 * {@code PageHandle.cdp()} speaks the DevTools protocol, which is public. Every call works from any
 * thread, passes the fence and leaves no action in a trace. {@code AgentCalls} sees what the agent
 * itself sends, and {@code PlaywrightErrors} reads its failures.
 */
@NullMarked
package dev.usher.session.internal.protocol;

import org.jspecify.annotations.NullMarked;
