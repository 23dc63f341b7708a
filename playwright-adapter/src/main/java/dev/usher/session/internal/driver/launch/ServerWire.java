package dev.usher.session.internal.driver.launch;

import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Message;
import dev.usher.session.internal.driver.router.RemoteObject;
import dev.usher.session.internal.driver.router.RunningBrowser;
import dev.usher.session.internal.driver.router.Wire;
import org.jspecify.annotations.Nullable;

/**
 * The wire to a Playwright server, through a pipe in the local driver. The server's objects join
 * the local ones in one tree, except the two whose guids are the same in every driver.
 */
final class ServerWire implements Wire {
  /** Between the weight of plain text and that of many small values. */
  private static final int WEIGHT_PER_BYTE = 3;

  private final RemoteObject pipe;
  private volatile @Nullable RemoteObject browser;

  private ServerWire(RemoteObject pipe) {
    this.pipe = pipe;
  }

  static RunningBrowser open(RemoteObject localPlaywright, RemoteObject pipe) {
    ServerWire wire = new ServerWire(pipe);
    synchronized (pipe.router.lock) {
      pipe.watcher = wire::receive;
      if (!pipe.isAlive()) {
        throw new UsherException(
            ErrorCode.BROWSER_UNAVAILABLE, "The server closed the connection.");
      }
    }
    try {
      Driver.initialize(pipe.router.rootOf(wire));
      RemoteObject browser = wire.browser;
      if (browser == null) {
        throw new UsherException(ErrorCode.BROWSER_UNAVAILABLE, "The server offers no browser.");
      }
      return new RunningBrowser(
          localPlaywright, browser, null, () -> pipe.call("close", new JsonObject()));
    } catch (UsherException e) {
      pipe.tell("close", new JsonObject());
      throw e;
    }
  }

  @Override
  public void send(JsonObject message) {
    pipe.router.send(
        pipe, "send", Json.object("message", message), Json.object("internal", true), null);
  }

  private void receive(Message event) {
    if (event.name().equals("closed")) {
      pipe.router.lost(this, "The connection to the Playwright server has closed.");
      return;
    }
    JsonObject message = Json.child(event.json(), "message");
    JsonObject params = Json.child(message, "params");
    String created =
        Json.text(message, "method").equals("__create__") ? Json.text(params, "type") : "";
    if (created.equals("Playwright")) {
      browser = pipe.router.namedIn(Json.child(params, "initializer")).get("preLaunchedBrowser");
    } else if (!created.equals("LocalUtils")) {
      pipe.router.receive(
          this, message, message.has("id") ? 0 : WEIGHT_PER_BYTE * Json.encode(message).length);
    }
  }
}
