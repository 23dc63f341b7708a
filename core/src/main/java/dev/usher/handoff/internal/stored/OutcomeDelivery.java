package dev.usher.handoff.internal.stored;

import dev.usher.UsherException;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.internal.lease.HandoffOutcome;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Delivers unclaimed outcomes to the host's handler: reserve, call, then claim or put back. */
public final class OutcomeDelivery {
  private static final Logger LOG = LoggerFactory.getLogger(OutcomeDelivery.class);
  private static final int MAX_UNDER_WAY = 8;

  private final HandoffTable table;
  private final Consumer<HandoffResult> handler;
  private final Executor executor;
  private final Set<String> underWay = ConcurrentHashMap.newKeySet();

  /** Whether each finished call succeeded, until the store has been told. */
  private final Map<String, Boolean> unrecorded = new ConcurrentHashMap<>();

  public OutcomeDelivery(HandoffTable table, Consumer<HandoffResult> handler, Executor executor) {
    this.table = table;
    this.handler = handler;
    this.executor = executor;
  }

  public void sweep(Predicate<String> stillFenced) {
    unrecorded.keySet().forEach(this::record);
    underWay.forEach(table::keepReserved);
    for (String id : table.due()) {
      if (underWay.size() < MAX_UNDER_WAY && !stillFenced.test(id)) {
        table.reserve(id).ifPresent(this::start);
      }
    }
  }

  private void start(HandoffOutcome outcome) {
    underWay.add(outcome.id());
    executor.execute(() -> deliver(outcome));
  }

  private void deliver(HandoffOutcome outcome) {
    boolean delivered = false;
    try {
      handler.accept(outcome);
      delivered = true;
    } catch (RuntimeException e) {
      LOG.warn("The outcome of handoff {} was not delivered; it will be retried", outcome.id(), e);
    } finally {
      unrecorded.put(outcome.id(), delivered);
      try {
        record(outcome.id());
      } catch (UsherException e) {
        LOG.debug("The next sweep will record the delivery of {}", outcome.id(), e);
      }
    }
  }

  private synchronized void record(String id) {
    Boolean delivered = unrecorded.get(id);
    if (delivered != null) {
      table.release(id, delivered);
      unrecorded.remove(id);
      underWay.remove(id);
    }
  }
}
