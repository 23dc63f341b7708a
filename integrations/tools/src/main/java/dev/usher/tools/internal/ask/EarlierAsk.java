package dev.usher.tools.internal.ask;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.session.internal.login.SharedLoginWait;
import dev.usher.session.internal.login.TakeoverWait;
import dev.usher.share.ShareClient;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/**
 * A request that only the store knows, as after a restart. Its status can be read, and no more.
 *
 * @param standing waits up to the given time, and says where the request stands
 */
public record EarlierAsk(String id, Function<Duration, HandoffStatus> standing) implements Ask {
  private static final String ADVICE =
      "This request was made before a restart or by another process, so its session is not here."
          + " Open a new session and look at the page before you ask again.";

  /** A handoff that has ended names its caller, and is hidden from any other. */
  public static Optional<Ask> find(HandoffClient people, String caller, String id) {
    Handoff handoff;
    try {
      handoff = people.handoff(id);
    } catch (UsherException e) {
      if (e.code() == ErrorCode.NOT_FOUND) {
        return Optional.empty();
      }
      throw e;
    }
    boolean isAnothers =
        handoff
            .await(Duration.ZERO)
            .flatMap(HandoffResult::correlationId)
            .filter(asker -> !asker.equals(caller))
            .isPresent();
    return isAnothers
        ? Optional.empty()
        : Optional.of(new EarlierAsk(id, wait -> new TakeoverWait(handoff).await(wait).status()));
  }

  /** The relay is not asked, since an answer could not be used. */
  public static Optional<Ask> find(ShareClient share, String id) {
    return share
        .findRequest(id)
        .map(request -> new EarlierAsk(id, wait -> SharedLoginWait.statusOf(request)));
  }

  @Override
  public ObjectNode status(Duration wait) {
    HandoffStatus status = standing.apply(wait);
    String next = status.isOpen() ? " Do not go on waiting: repeat the call that asked." : "";
    return Ask.describe(status, ADVICE + next);
  }

  @Override
  public void cancel() {
    throw new UsherException(ErrorCode.CONFLICT, ADVICE);
  }

  @Override
  public void complete() {
    cancel();
  }
}
