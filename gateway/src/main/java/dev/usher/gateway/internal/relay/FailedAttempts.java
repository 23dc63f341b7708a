package dev.usher.gateway.internal.relay;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpStatus;

/** Limits each source's failed attempts. It holds up no other source and no other kind of call. */
final class FailedAttempts {
  static final int MOST = 10;
  static final Duration WINDOW = Duration.ofMinutes(10);

  private final Cache<String, AtomicInteger> failures;

  FailedAttempts(Ticker ticker) {
    failures =
        Caffeine.newBuilder().maximumSize(100_000).expireAfterWrite(WINDOW).ticker(ticker).build();
  }

  /** Counted before it runs and forgiven if it succeeds, so parallel guesses gain nothing. */
  <T> T attempt(String source, Supplier<T> guess) {
    AtomicInteger count = failures.get(source, unused -> new AtomicInteger());
    if (count.getAndUpdate(n -> Math.min(n + 1, MOST)) == MOST) {
      throw new RelayRefusal(HttpStatus.TOO_MANY_REQUESTS_429, "Too many wrong attempts.");
    }
    T result = guess.get();
    count.decrementAndGet();
    return result;
  }
}
