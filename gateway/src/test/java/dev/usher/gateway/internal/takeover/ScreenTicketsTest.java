package dev.usher.gateway.internal.takeover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.secret.Secret;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ScreenTicketsTest {
  @Test
  void aTicketIsGoodOnceAndNotForLong() {
    AtomicLong nanos = new AtomicLong();
    ScreenTickets tickets = new ScreenTickets(nanos::get);
    ScreenTickets.Admit admit = peer -> null;
    Secret used = tickets.issue(admit);
    Secret kept = tickets.issue(admit);

    assertThat(tickets.redeem(used)).containsSame(admit);
    assertThat(tickets.redeem(used)).isEmpty();
    nanos.addAndGet(ScreenTickets.LIFETIME.toNanos());
    assertThat(tickets.redeem(kept)).isEmpty();
  }
}
