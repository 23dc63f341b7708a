package dev.usher.session.internal.driver;

import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.UsherException;

/**
 * The wire to a Playwright server, through a pipe in the local driver. Guids are random, so the
 * server's objects join the local ones in one tree.
 */
final class ServerWire implements Wire {
  private final RemoteObject pipe;

  private ServerWire(RemoteObject pipe) {
    this.pipe = pipe;
  }

  static RunningBrowser open(RemoteObject localPlaywright, RemoteObject pipe) {
    ServerWire wire = new ServerWire(pipe);
    synchronized (pipe.router.lock) {
      pipe.watcher = wire::receive;
      if (!pipe.isAlive()) {
        throw new UsherException(ErrorCode.BROWSER_UNAVAILABLE, "The server closed the connection.");
      }
    }
    try {
      RemoteObject browser =
          Driver.initialize(pipe.router.rootOf(wire))
              .findRef("preLaunchedBrowser")
              .orElseThrow(() -> new UsherException(ErrorCode.BROWSER_UNAVAILABLE, "The server offers no browser."));
      return new RunningBrowser(localPlaywright, browser, null, () -> pipe.call("close", new JsonObject()));
    } catch (UsherException e) {
      pipe.tell("close", new JsonObject());
      throw e;
    }
  }

  @Override
  public void send(JsonObject message) {
    pipe.router.send(pipe, "send", Json.object("message", message), Json.object("internal", true), null);
  }

  private void receive(Message event) {
    if (event.name().equals("closed")) {
      pipe.router.lost(this, "The connection to the Playwright server has closed.");
    } else {
      JsonObject message = Json.child(event.json(), "message");
      pipe.router.receive(this, message, message.has("id") ? 0 : Json.encode(message).length);
    }
  }
}
