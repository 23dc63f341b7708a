package dev.usher.token.internal.cache;

import dev.usher.secret.internal.Redactor;
import dev.usher.token.Login;
import dev.usher.token.TokenManager;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands logins to a listener on a background thread, in order. A slow one skips to the newest. */
final class LoginDelivery {
  private static final Logger LOG = LoggerFactory.getLogger(TokenManager.class);

  private final Executor executor;
  private final Redactor redactor;
  private @Nullable Consumer<Login> listener;
  private @Nullable Login undelivered;
  private boolean delivering;

  LoginDelivery(Executor executor, Redactor redactor) {
    this.executor = executor;
    this.redactor = redactor;
  }

  /** Sets or removes the listener. A login that is waiting goes to it at once. */
  synchronized void to(@Nullable Consumer<Login> next) {
    listener = next;
    start();
  }

  /** Sets the login to deliver next, or withdraws it. */
  synchronized void offer(@Nullable Login login) {
    undelivered = login;
    start();
  }

  private void start() {
    if (!delivering && listener != null && undelivered != null) {
      delivering = true;
      executor.execute(this::deliver);
    }
  }

  private void deliver() {
    while (true) {
      Login login;
      Consumer<Login> to;
      synchronized (this) {
        login = undelivered;
        to = listener;
        undelivered = null;
        if (login == null || to == null) {
          delivering = false;
          return;
        }
      }
      try {
        to.accept(login);
      } catch (RuntimeException e) {
        LOG.warn("A listener did not take the new {}", login, redactor.throwable(e));
      }
    }
  }
}
