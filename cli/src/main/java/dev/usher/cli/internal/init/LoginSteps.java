package dev.usher.cli.internal.init;

import com.fasterxml.jackson.databind.node.ObjectNode;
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
final class LoginSteps {
  private final Recording recording;
  private final Saves saves;
  private final Templates templates;

  /**
   * One step of the adapter, without its rules.
   *
   * @param form the selector of the form that it submits, if it submits one
   */
  record Step(String name, Exchange exchange, ObjectNode request, Optional<String> form) {}

  LoginSteps(Recording recording, Saves saves, Templates templates) {
    this.recording = recording;
    this.saves = saves;
    this.templates = templates;
  }

  /** Call it last, once everything else has said which values it needs. */
  List<Step> inOrder() {
    recording.exchanges().stream().filter(this::changesTheLogin).forEach(saves.needed::add);
    Map<Exchange, ObjectNode> requests = new HashMap<>();
    for (Exchange it = saves.needed.last(); it != null; it = saves.needed.lower(it)) {
      requests.put(it, request(it));
    }
    Set<String> names = new HashSet<>();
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
  private boolean changesTheLogin(Exchange exchange) {
    if (!exchange.request.method.equals("POST") || !isOwn(exchange)) {
      return false;
    }
    return recording.sincePassword().contains(exchange)
        ? exchange.cookiesSet().keySet().stream().anyMatch(name -> isFirstToSet(exchange, name))
        : carries(exchange, Secret.of(recording.typed().username()));
  }

  private ObjectNode request(Exchange exchange) {
    Sent sent = exchange.request;
    Optional<HtmlForm> form = HtmlForm.behind(exchange, recording);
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

  private Map<String, String> headers(Exchange exchange) {
    Sent sent = exchange.request;
    Map<String, String> headers = new LinkedHashMap<>();
    if (String.valueOf(sent.headers.get("Accept")).startsWith("application/json")) {
      headers.put("Accept", "application/json");
    }
    // A server that uses cookies may check it against cross-site requests.
    if (Urls.origin(recording.app()).toString().equals(sent.headers.get("Origin"))
        && !exchange.cookiesSet().isEmpty()) {
      headers.put("Origin", "${app.origin}");
    }
    sent.ownHeaders()
        .forEach((name, value) -> headers.put(name, templates.field(name, value, exchange)));
    return headers;
  }

  /** Adds the pages that gave this request the session cookies that it was sent with. */
  private void needCookiesOf(Exchange later) {
    for (Exchange earlier : recording.exchanges()) {
      if (earlier.isBefore(later)
          && earlier.request.isGet()
          && earlier.last().url.host().equals(later.request.url.host())
          && earlier.cookiesSet().keySet().stream().anyMatch(it -> isFirstToSet(earlier, it))) {
        saves.needed.add(earlier);
      }
    }
  }

  private boolean isFirstToSet(Exchange exchange, String cookie) {
    return SecretNames.isTokenLike(exchange.cookiesSet().getOrDefault(cookie, ""))
        && recording.exchanges().stream()
            .noneMatch(it -> it.isBefore(exchange) && it.cookiesSet().containsKey(cookie));
  }

  private boolean isOwn(Exchange exchange) {
    return !templates.address(exchange.request.url).startsWith("http");
  }

  private String name(Exchange exchange) {
    Typed typed = recording.typed();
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

  private static boolean carries(Exchange exchange, @Nullable Secret value) {
    return value != null && !value.reveal().isEmpty() && exchange.request.carries(value);
  }
}
