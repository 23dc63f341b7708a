package dev.usher.cli.internal.init.draft;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.cli.internal.init.recording.JsonTrees;
import dev.usher.cli.internal.init.recording.RecordedExchange;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.SentRequest;
import dev.usher.cli.internal.init.recording.TypedValues;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.SecretNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out the fewest requests that repeat a login. It starts from those that carried a credential
 * and walks backwards, adding each that gave a later one its form, a value or a cookie.
 */
final class StepsDraft {
  private final Recording recording;
  private final SavedValues saves;
  private final ValueTracer templates;

  /**
   * One step of the adapter, without its rules.
   *
   * @param form the selector of the form that it submits, if it submits one
   */
  record Step(String name, RecordedExchange exchange, ObjectNode request, Optional<String> form) {}

  StepsDraft(Recording recording, SavedValues saves, ValueTracer templates) {
    this.recording = recording;
    this.saves = saves;
    this.templates = templates;
  }

  /** Call it last, once everything else has said which values it needs. */
  List<Step> inOrder() {
    recording.exchanges().stream().filter(this::changesTheLogin).forEach(saves.needed::add);
    Map<RecordedExchange, ObjectNode> requests = new HashMap<>();
    for (RecordedExchange it = saves.needed.last(); it != null; it = saves.needed.lower(it)) {
      requests.put(it, request(it));
    }
    Set<String> names = new HashSet<>(Set.of("confirm"));
    List<Step> steps = new ArrayList<>();
    requests.entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(
            entry ->
                steps.add(
                    new Step(
                        Names.unique(name(entry.getKey()), "-", names),
                        entry.getKey(),
                        entry.getValue(),
                        Optional.ofNullable(entry.getValue().path("submit").textValue()))));
    return steps;
  }

  /** Requests that leave their mark on the server or in a cookie, where no value shows the link. */
  private boolean changesTheLogin(RecordedExchange exchange) {
    if (!exchange.request.method.equals("POST") || !isOwn(exchange)) {
      return false;
    }
    return recording.sincePassword().contains(exchange)
        ? exchange.cookiesSet().keySet().stream().anyMatch(name -> isFirstToSet(exchange, name))
        : carries(exchange, Secret.of(recording.typed().username()));
  }

  private ObjectNode request(RecordedExchange exchange) {
    SentRequest sent = exchange.request;
    Optional<ServedForm> form = ServedForm.behind(exchange, recording);
    ObjectNode request = JsonTrees.object();
    if (form.isPresent()) {
      saves.needed.add(form.get().page());
      request.put("submit", form.get().selector());
      return request.set("form", templates.body(form.get().filledIn(sent.body), exchange));
    }
    request.put(sent.isGet() ? "get" : "post", templates.url(sent.url, exchange));
    if (!sent.body.isEmpty() || sent.isJson) {
      request.set(sent.isJson ? "json" : "form", templates.body(sent.body, exchange));
    }
    Map<String, String> headers = headers(exchange);
    if (!headers.isEmpty()) {
      request.set("headers", JsonTrees.JSON.valueToTree(headers));
    }
    if (!sent.isGet()) {
      needCookiesOf(exchange);
    }
    return request;
  }

  private Map<String, String> headers(RecordedExchange exchange) {
    SentRequest sent = exchange.request;
    Map<String, String> headers = new LinkedHashMap<>();
    if (String.valueOf(sent.headers.get("Accept")).startsWith("application/json")) {
      headers.put("Accept", "application/json");
    }
    sent.ownHeaders()
        .forEach((name, value) -> headers.put(name, templates.field(name, value, exchange)));
    return headers;
  }

  /** Adds the pages that gave this request the session cookies that it was sent with. */
  private void needCookiesOf(RecordedExchange later) {
    for (RecordedExchange earlier : recording.exchanges()) {
      if (earlier.isBefore(later)
          && earlier.request.isGet()
          && earlier.last().url.host().equals(later.request.url.host())
          && earlier.cookiesSet().keySet().stream().anyMatch(it -> isFirstToSet(earlier, it))) {
        saves.needed.add(earlier);
      }
    }
  }

  private boolean isFirstToSet(RecordedExchange exchange, String cookie) {
    return SecretNames.isTokenLike(exchange.cookiesSet().getOrDefault(cookie, ""))
        && recording.exchanges().stream()
            .noneMatch(it -> it.isBefore(exchange) && it.cookiesSet().containsKey(cookie));
  }

  private boolean isOwn(RecordedExchange exchange) {
    return !templates.address(exchange.request.url).startsWith("http");
  }

  private String name(RecordedExchange exchange) {
    TypedValues typed = recording.typed();
    if (recording.withCredentials().contains(exchange)) {
      return carries(exchange, typed.code()) && recording.withCredentials().size() > 1
          ? "code"
          : "password";
    }
    if (exchange.request.navigation && exchange.request.isGet()) {
      return "page";
    }
    List<String> path = exchange.request.url.pathSegments();
    return carries(exchange, Secret.of(typed.username()))
        ? "username"
        : Names.slug(path.get(path.size() - 1), "request");
  }

  private static boolean carries(RecordedExchange exchange, @Nullable Secret value) {
    return value != null && !value.reveal().isEmpty() && exchange.request.carries(value);
  }
}
