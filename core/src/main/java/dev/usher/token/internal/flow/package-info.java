/**
 * Runs an adapter's steps over HTTP. {@code AdapterFlows} starts a {@code FlowRun} for a login, a
 * refresh or a verify; the run sends each request through {@code HttpTransport} with a {@code
 * CookieJar}, and tells an {@code Outage} from a refusal. Nothing here locks or saves.
 */
@NullMarked
package dev.usher.token.internal.flow;

import org.jspecify.annotations.NullMarked;
