package dev.usher.tools.internal.ask;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffStatus;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.login.PersonWait.Progress;
import dev.usher.session.internal.login.TakeoverWait;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A handoff, as the agent sees it.
 *
 * @param own whether the agent asked for it, and so may withdraw it
 * @param keeping what becomes of the person's login, if the agent asked for it to be remembered
 */
public record TakeoverAsk(
    Handoff handoff, boolean own, @Nullable CompletableFuture<RememberedLogins.Kept> keeping)
    implements Ask {
  private static final Duration TO_KEEP = Duration.ofMinutes(2);

  @Override
  public String id() {
    return handoff.id();
  }

  @Override
  public ObjectNode status(Duration wait) {
    Progress progress = new TakeoverWait(handoff).await(wait);
    ObjectNode status = Ask.describe(progress.status(), progress.message());
    if (progress.status() == HandoffStatus.DONE) {
      handoff.await().loggedIn().ifPresent(loggedIn -> status.put("loggedIn", loggedIn));
      if (keeping != null) {
        Futures.await(keeping, TO_KEEP, "remembering the login").addTo(status);
      }
    }
    return status;
  }

  @Override
  public void cancel() {
    if (!own && handoff.status().isOpen()) {
      throw new UsherException(
          ErrorCode.HUMAN_HAS_CONTROL,
          "You did not ask for this handoff, so you cannot cancel it.");
    }
    handoff.cancel();
  }

  @Override
  public void complete() {
    handoff.complete();
  }
}
