package dev.usher.gateway.internal.relay;

import dev.usher.share.internal.channel.Parcel;
import dev.usher.share.internal.channel.WireFormat;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Answers with the caller's next parcel, waiting for a change without holding a thread. */
final class LongPoll {
  private static final Duration LONGEST = Duration.ofSeconds(25);

  private LongPoll() {}

  static void answer(Relay relay, RelayCall call) {
    String pairing = relay.member(call.bearer()).pairing();
    long asked =
        call.query("wait").filter(ms -> ms.matches("\\d{1,9}")).map(Long::valueOf).orElse(0L);
    CompletableFuture<Boolean> changed = new CompletableFuture<>();
    Runnable bell = () -> changed.complete(true);
    // Listening starts before the first look, so that nothing can arrive between the two.
    relay.bells().add(pairing, bell);
    var unused =
        changed
            .completeOnTimeout(false, Math.min(asked, LONGEST.toMillis()), TimeUnit.MILLISECONDS)
            .thenRun(() -> relay.bells().remove(pairing, bell));
    Optional<Parcel> waiting = next(relay, call);
    if (waiting.isPresent()) {
      bell.run();
      reply(call, waiting);
    } else {
      unused =
          changed.thenRunAsync(
              () -> call.answer(() -> reply(call, next(relay, call))),
              call.request().getComponents().getExecutor());
    }
  }

  private static Optional<Parcel> next(Relay relay, RelayCall call) {
    return relay.next(relay.member(call.bearer()));
  }

  private static void reply(RelayCall call, Optional<Parcel> next) {
    next.ifPresentOrElse(
        parcel -> call.reply(WireFormat.object().put("id", parcel.id()).put("body", parcel.body())),
        call::done);
  }
}
