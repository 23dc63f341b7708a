package dev.usher.session.internal;

import dev.usher.handoff.Wiring;
import dev.usher.session.internal.driver.launch.BrowserSource;
import dev.usher.session.internal.driver.router.SessionConnection;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A browser that someone else runs and controls, such as a desktop's. A session on it uses the
 * browser's own profile and tabs, and leaves them open when it closes.
 *
 * @param onLink runs before anything touches a page; the caller drives the link's fence
 * @param beforeEachCall runs ahead of each call of the agent's, and may throw to refuse it
 * @param wiring what a handoff of the session is to control
 */
public record Attachment(
    BrowserSource source,
    Consumer<SessionConnection> onLink,
    Runnable beforeEachCall,
    Supplier<Wiring> wiring) {}
