package dev.usher.springboot.internal;

import dev.usher.event.UsherEvent;
import dev.usher.event.UsherListener;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Events as Micrometer meters. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "io.micrometer.core.instrument.MeterRegistry")
public final class MetricsBeans {
  @Bean
  EventMeters usherMeters() {
    return new EventMeters();
  }

  /** No tag names a user or a realm: tests make users, and each preview env is a realm. */
  static final class EventMeters implements MeterBinder, UsherListener {
    private final CompositeMeterRegistry meters = new CompositeMeterRegistry();
    private final AtomicInteger open = new AtomicInteger();

    @Override
    public void bindTo(MeterRegistry registry) {
      meters.add(registry);
      registry.gauge("usher.sessions.open", open);
    }

    @Override
    public void on(UsherEvent event) {
      if (event instanceof UsherEvent.AccountEvent attempt) {
        String name =
            attempt instanceof UsherEvent.RefreshEvent ? "usher.refreshes" : "usher.logins";
        String outcome = attempt.failure().map(Object::toString).orElse("success");
        meters.timer(name, "adapter", attempt.adapter(), "outcome", outcome).record(attempt.took());
      } else if (event instanceof UsherEvent.SessionEvent session) {
        open.addAndGet(session.change() == UsherEvent.SessionEvent.Change.OPENED ? 1 : -1);
        meters.counter("usher.sessions", "change", session.change().toString()).increment();
      } else if (event instanceof UsherEvent.HandoffEvent handoff) {
        meters.counter("usher.handoffs", "change", handoff.change().toString()).increment();
      }
    }
  }
}
