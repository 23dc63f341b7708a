package dev.usher.gateway.internal;

import dev.usher.UsherException;
import dev.usher.store.Store;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@code GET /healthz} for as long as the gateway listens, and {@code GET /readyz} while it
 * is not draining and its store, if it has one, can be read.
 */
public final class HealthCheck extends Handler.Abstract {
  private static final String OK = "ok";

  private final WebServer server;
  private final @Nullable Store store;
  private volatile boolean draining;

  public HealthCheck(WebServer server, @Nullable Store store) {
    this.server = server;
    this.store = store;
  }

  public void drain() {
    draining = true;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    String path = server.path(request);
    if (!WebServer.isRead(request) || !(path.equals("/healthz") || path.equals("/readyz"))) {
      return false;
    }
    String answer = path.equals("/readyz") ? readiness() : OK;
    response.setStatus(answer.equals(OK) ? HttpStatus.OK_200 : HttpStatus.SERVICE_UNAVAILABLE_503);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain;charset=utf-8");
    response.getHeaders().put(HttpHeader.CACHE_CONTROL, "no-store");
    Content.Sink.write(response, true, answer + "\n", callback);
    return true;
  }

  private String readiness() {
    if (draining) {
      return "draining";
    }
    try {
      if (store != null) {
        store.checkReady();
      }
      return OK;
    } catch (UsherException e) {
      // The code alone: the message names the database.
      return e.code().toString();
    }
  }
}
