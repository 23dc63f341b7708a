package dev.usher.session.internal.protocol;

import com.google.gson.JsonObject;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One object in the driver. Two handles on the same object are equal. */
public abstract class Handle {
  final ControlChannel control;
  final RemoteObject remote;

  Handle(ControlChannel control, RemoteObject remote) {
    this.control = control;
    this.remote = remote;
  }

  /** A name that no other object of this driver has had or will have. */
  public final String id() {
    return remote.guid();
  }

  public final boolean isAlive() {
    return remote.isAlive();
  }

  final String text(String member) {
    return Json.text(remote.initializer(), member);
  }

  /** Calls a method whose result says nothing. The driver gives up after a timeout above zero. */
  final CompletableFuture<Void> run(String method, JsonObject params, Duration timeout) {
    return remote.call(method, params, timeout).thenAccept(result -> {});
  }

  final CompletableFuture<Void> run(String method, JsonObject params) {
    return run(method, params, Duration.ZERO);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Handle handle && handle.remote == remote;
  }

  @Override
  public final int hashCode() {
    return remote.hashCode();
  }

  @Override
  public final String toString() {
    return id();
  }
}
