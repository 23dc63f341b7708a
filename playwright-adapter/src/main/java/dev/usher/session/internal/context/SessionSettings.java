package dev.usher.session.internal.context;

import dev.usher.net.Origin;
import dev.usher.session.DialogPolicy;
import dev.usher.state.BrowserState;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values in a {@code SessionOptions}, which has checked them. */
public record SessionSettings(
    @Nullable String id,
    @Nullable String owner,
    Device device,
    BrowserState state,
    @Nullable Set<Origin> allowedOrigins,
    DialogPolicy dialogs,
    Duration timeout,
    boolean waitForLogin,
    int logSize,
    boolean trace,
    @Nullable Path traceFile) {
  /** These settings on another device. */
  public SessionSettings on(Device other) {
    return with(owner, other, dialogs);
  }

  public SessionSettings answering(DialogPolicy policy) {
    return with(owner, device, policy);
  }

  public SessionSettings ownedBy(@Nullable String name) {
    return with(name, device, dialogs);
  }

  private SessionSettings with(@Nullable String name, Device other, DialogPolicy policy) {
    return new SessionSettings(
        id,
        name,
        other,
        state,
        allowedOrigins,
        policy,
        timeout,
        waitForLogin,
        logSize,
        trace,
        traceFile);
  }
}
