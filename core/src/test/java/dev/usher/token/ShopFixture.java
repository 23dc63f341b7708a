package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.event.UsherEvent;
import dev.usher.store.Store;
import dev.usher.store.TestStores;
import dev.usher.testing.MovableClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A shop, an empty store and a clock that stands at the start of a TOTP step. */
abstract class ShopFixture {
  final MovableClock clock = new MovableClock(Instant.parse("2030-01-01T00:00:00Z"));
  final Shop shop = new Shop(clock);
  final Env env = new ShopAdapter(shop.site.url()).env("local");
  final Account alice = env.user("alice");
  final List<UsherEvent> events = new CopyOnWriteArrayList<>();
  private final Deque<AutoCloseable> owned = new ArrayDeque<>();
  private final List<Thread> started = new CopyOnWriteArrayList<>();
  @TempDir Path folder;
  TestStores stores;
  TokenManager tokens;

  TestStores newStores() {
    return TestStores.sqlite(folder);
  }

  @BeforeEach
  void openStore() {
    stores = newStores();
    tokens = worker();
  }

  @AfterEach
  void closeAll() throws Exception {
    shop.close();
    for (AutoCloseable next : owned) {
      next.close();
    }
  }

  <T extends AutoCloseable> T own(T closeable) {
    owned.push(closeable);
    return closeable;
  }

  /** A manager that shares only the database with the others, as another process would. */
  TokenManager worker() {
    return worker(UnaryOperator.identity());
  }

  TokenManager worker(UnaryOperator<TokenManager.Builder> settings) {
    Store store = own(stores.builder().clock(clock).open());
    return own(
        settings
            .apply(TokenManager.builder().store(store).clock(clock).listener(events::add))
            .build());
  }

  /** Alice, in a shop whose login is this flow. */
  Account loggingInBy(Function<Attempt, Step> flow) {
    return loggingInBy(EnvSpec.builder("local", shop.site.url()), flow);
  }

  static Account loggingInBy(EnvSpec.Builder env, Function<Attempt, Step> flow) {
    FrontendAdapter adapter =
        new ShopAdapter(env) {
          @Override
          public Step login(Attempt attempt) {
            return flow.apply(attempt);
          }
        };
    return adapter.env("local").user("alice");
  }

  <T> Future<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task);
    started.add(thread);
    thread.start();
    return task;
  }

  /** Waits until every background caller waits, and this many threads are inside a method. */
  void awaitQueue(int threads, String method) {
    eventually()
        .until(
            () -> started.stream().allMatch(ShopFixture::isWaiting) && inside(method) == threads);
  }

  private static boolean isWaiting(Thread thread) {
    return thread.getState() != Thread.State.RUNNABLE && thread.getState() != Thread.State.BLOCKED;
  }

  private static long inside(String method) {
    return Thread.getAllStackTraces().values().stream()
        .filter(stack -> Arrays.stream(stack).anyMatch(at -> at.getMethodName().equals(method)))
        .count();
  }

  static ConditionFactory eventually() {
    return Awaitility.await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(10));
  }

  static UsherException failsWith(ErrorCode code, ThrowingCallable call) {
    UsherException failure = catchThrowableOfType(UsherException.class, call);
    assertThat(failure).as("the failure").isNotNull();
    assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
    return failure;
  }

  static String bearer(Login login) {
    return login.bearer().orElseThrow().reveal();
  }
}
