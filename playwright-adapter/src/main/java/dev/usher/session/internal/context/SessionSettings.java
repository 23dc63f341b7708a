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
    return with(other, dialogs);
  }

  public SessionSettings answering(DialogPolicy policy) {
    return with(device, policy);
  }

  private SessionSettings with(Device other, DialogPolicy policy) {
    return new SessionSettings(
        id,
        owner,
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
