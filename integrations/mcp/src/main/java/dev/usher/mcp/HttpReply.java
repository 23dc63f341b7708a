package dev.usher.mcp;

import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.time.Duration;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Answers one HTTP request, as JSON or as a stream of events. No thread waits for a tool. */
final class HttpReply {
  /** Only a write shows that the client has gone, so a quiet stream gets a comment this often. */
  private static final Duration PULSE = Duration.ofMillis(500);

  private final Response response;
  private final Callback done;

  HttpReply(Response response, Callback done) {
    this.response = response;
    this.done = done;
    response.getHeaders().put(HttpHeader.CACHE_CONTROL, "no-store");
  }

  void empty(int status) {
    response.setStatus(status);
    done.succeeded();
  }

  void refuse(HttpRefusal refusal) {
    if (refusal.status == HttpStatus.UNAUTHORIZED_401) {
      response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
    } else if (refusal.status == HttpStatus.METHOD_NOT_ALLOWED_405) {
      response.getHeaders().put(HttpHeader.ALLOW, "POST, DELETE");
    }
    finish(json(refusal.status, refusal.body));
  }

  /**
   * Sends a request's replies: as JSON if the response comes first and soon, or else as events.
   *
   * @param newest whether the client speaks the newest revision. There an error has an HTTP status,
   *     and hanging up cancels the request. In earlier ones the work goes on.
   */
  void send(Flux<JSONRPCMessage> replies, boolean newest) {
    Flux<Object> pulsed =
        replies.publish(
            shared ->
                Flux.<Object>merge(
                    shared,
                    Flux.interval(PULSE).onBackpressureDrop().takeUntilOther(shared.then())));
    Mono<Void> sent =
        pulsed
            .concatMap(
                next ->
                    !response.isCommitted() && next instanceof JSONRPCResponse only
                        ? json(newest ? status(only) : HttpStatus.OK_200, only)
                        : event(next).onErrorComplete(hungUp -> !newest))
            .then(Mono.defer(() -> response.isCommitted() ? Mono.empty() : event("cancelled")));
    finish(sent);
  }

  private void finish(Mono<Void> sent) {
    var unused = sent.subscribe(null, done::failed, done::succeeded);
  }

  private Mono<Void> json(int status, JSONRPCResponse message) {
    response.setStatus(status);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
    return text(message).flatMap(body -> write(true, body));
  }

  /** Anything but a message becomes a comment, which clients skip. */
  private Mono<Void> event(Object next) {
    if (!response.isCommitted()) {
      response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/event-stream");
      response.getHeaders().put("X-Accel-Buffering", "no");
    }
    return next instanceof JSONRPCMessage message
        ? text(message).flatMap(data -> write(false, "event: message\ndata: " + data + "\n\n"))
        : write(false, ":\n\n");
  }

  private Mono<Void> write(boolean last, String text) {
    return Mono.create(
        written ->
            Content.Sink.write(
                response, last, text, Callback.from(() -> written.success(), written::error)));
  }

  private static Mono<String> text(JSONRPCMessage message) {
    return Mono.fromCallable(() -> ToolService.JSON.writeValueAsString(message));
  }

  private static int status(JSONRPCResponse response) {
    if (response.error() == null || response.error().code() == ErrorCodes.INTERNAL_ERROR) {
      return HttpStatus.OK_200;
    }
    return response.error().code() == ErrorCodes.METHOD_NOT_FOUND
        ? HttpStatus.NOT_FOUND_404
        : HttpStatus.BAD_REQUEST_400;
  }
}
