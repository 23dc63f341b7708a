package dev.usher.token.internal.flow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.internal.QuietJson;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.internal.FlowObserver;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells an observer of a flow's steps, redacted. A response is held back until the flow has dealt
 * with it, since only then is it known which of its values are secrets.
 */
final class FlowTranscript {
  private final FlowObserver observer;
  private final Redactor redactor;
  private final boolean heard;
  private final List<Runnable> heldBack = new ArrayList<>();

  FlowTranscript(FlowObserver observer, Redactor redactor) {
    this.observer = observer;
    this.redactor = redactor;
    this.heard = observer != FlowObserver.NONE;
  }

  void began(String flow) {
    observer.began(flow);
  }

  void sending(String step, Request request) {
    if (heard) {
      release();
      observer.sending(step, request.method(), redactor.text(request.url()));
    }
  }

  void received(Response response, CookieJar jar) {
    if (heard) {
      jar.cookies().forEach(cookie -> redactor.addIfTokenLike(cookie.value()));
      // If no rule matches, nothing says which field is the token.
      QuietJson.parse(response.body()).ifPresent(this::concealTokenLike);
      heldBack.add(
          () ->
              observer.received(
                  response.status(),
                  redactor.text(response.header("Location").orElse("")),
                  response.header("Content-Type").orElse(""),
                  redactor.body(response.body())));
    }
  }

  private void concealTokenLike(JsonNode node) {
    if (node.isTextual()) {
      redactor.addIfTokenLike(Secret.of(node.textValue()));
    }
    node.forEach(this::concealTokenLike);
  }

  void noted(String text) {
    if (heard) {
      heldBack.add(() -> observer.noted(redactor.known(text)));
    }
  }

  void ended(boolean succeeded) {
    release();
    observer.ended(succeeded);
  }

  private void release() {
    heldBack.forEach(Runnable::run);
    heldBack.clear();
  }
}
