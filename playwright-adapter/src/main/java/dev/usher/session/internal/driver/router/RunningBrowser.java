package dev.usher.session.internal.driver.router;

import com.google.gson.JsonObject;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A browser that has been started or reached.
 *
 * @param playwright the local driver's, wherever the browser is
 * @param defaultContext the context of its own profile, if it has one
 * @param disconnect ends the browser, or only the connection to one that is not ours
 */
public record RunningBrowser(
    RemoteObject playwright,
    RemoteObject browser,
    @Nullable RemoteObject defaultContext,
    Supplier<CompletableFuture<Message>> disconnect) {

  public RunningBrowser(
      RemoteObject playwright, RemoteObject browser, @Nullable RemoteObject defaultContext) {
    this(playwright, browser, defaultContext, () -> browser.call("close", new JsonObject()));
  }

  /** Under the lock, so that whoever has seen one of its sessions fail finds it dead. */
  public boolean isAlive() {
    synchronized (browser.router.lock) {
      return browser.isAlive();
    }
  }
}
