package dev.usher.cli.internal.init.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.cli.internal.init.recording.JsonTrees;
import dev.usher.cli.internal.init.recording.RecordedExchange;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.ValueSource;
import dev.usher.cli.internal.init.recording.VerifyProbe;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The parts of an adapter that one recorded login implies.
 *
 * @param leftOut storage keys that the login added and that are not injected
 * @param unexplained environment variables that the user must set
 */
public record Draft(
    Map<String, ObjectNode> steps,
    Optional<String> bearer,
    Optional<String> lifetime,
    List<ObjectNode> inject,
    List<String> leftOut,
    Optional<ObjectNode> verify,
    Set<String> unexplained) {
  private static final Pattern BEARER_KEY =
      Pattern.compile("(?i)/((access|auth|bearer)?[_-]?token|jwt)");
  private static final Pattern LIFETIME_KEY = Pattern.compile("(?i)expires?[_-]?in");

  /** Why a login cannot be repeated by requests alone, if it cannot. */
  public static Optional<String> obstacle(Recording login) {
    if (login.withCredentials().isEmpty()) {
      return Optional.of(
          "no request held the password as typed (the page may hash it, or log in through a popup)");
    }
    return login.withCredentials().stream()
        .map(it -> it.request.method)
        .filter(method -> !method.matches("GET|POST"))
        .findFirst()
        .map(method -> "the login is a " + method + ", which an adapter file cannot send");
  }

  /** A bearer and a verify are dropped if the requests that yield them cannot be repeated. */
  public static Draft of(Recording login, Optional<VerifyProbe> probe) {
    Draft full = of(login, bearer(login), probe);
    if (full.unexplained.isEmpty()) {
      return full;
    }
    Draft least = of(login, Optional.empty(), probe.filter(it -> it.headers.isEmpty()));
    return least.unexplained.isEmpty() ? least : full;
  }

  private static Draft of(
      Recording login, Optional<ValueSource> bearer, Optional<VerifyProbe> probe) {
    SavedValues saves = new SavedValues();
    saves.needed.addAll(login.withCredentials());
    ValueTracer templates = new ValueTracer(login, saves);

    Optional<String> bearerVariable = bearer.map(saves::variable);
    Optional<String> lifetime = bearer.flatMap(Draft::lifetime).map(saves::variable);
    InjectDraft injections = new InjectDraft(login, saves, templates);
    Optional<ObjectNode> verify = probe.map(it -> verify(it, login, templates));

    List<StepsDraft.Step> order = new StepsDraft(login, saves, templates).inOrder();
    RulesDraft rules = new RulesDraft(login, saves, order);
    Map<String, ObjectNode> steps = new LinkedHashMap<>();
    order.forEach(step -> steps.put(step.name(), rules.complete(step)));
    return new Draft(
        steps,
        bearerVariable,
        lifetime,
        injections.entries(),
        injections.leftOut(),
        verify,
        templates.unexplained());
  }

  /** What the app itself sent as a bearer token, or else what the last answer calls its token. */
  private static Optional<ValueSource> bearer(Recording login) {
    Stream<ValueSource> used =
        login.asUser().stream()
            .map(it -> String.valueOf(it.request.headers.get("Authorization")))
            .filter(header -> header.startsWith("Bearer "))
            .flatMap(ValueSource::tokensIn)
            .flatMap(token -> ValueSource.of(token, login.sincePassword()).stream());
    RecordedExchange last = login.withCredentials().get(login.withCredentials().size() - 1);
    Stream<ValueSource> named =
        JsonTrees.nodes(last.json()).values().stream()
            .flatMap(node -> ValueSource.tokensIn(node.asText()))
            .flatMap(token -> ValueSource.of(token, List.of(last)).stream())
            .filter(source -> BEARER_KEY.matcher(source.label()).matches());
    return Stream.concat(used, named).findFirst();
  }

  /** The seconds that the answer gives beside its token. */
  private static Optional<ValueSource> lifetime(ValueSource bearer) {
    if (!bearer.extractor().startsWith("json:")) {
      return Optional.empty();
    }
    String pointer = bearer.extractor().substring("json:".length());
    String parent = pointer.substring(0, pointer.lastIndexOf('/'));
    JsonNode beside = bearer.exchange().json().at(parent);
    return beside
        .propertyStream()
        .filter(it -> LIFETIME_KEY.matcher(it.getKey()).matches() && it.getValue().asLong() > 0)
        .map(
            it ->
                new ValueSource(
                    bearer.exchange(), "json:" + parent + "/" + it.getKey(), "lifetime"))
        .findFirst();
  }

  private static ObjectNode verify(VerifyProbe probe, Recording login, ValueTracer templates) {
    ObjectNode verify = JsonTrees.object().put("get", templates.address(probe.url));
    probe.headers.forEach(
        (name, value) ->
            templates
                .traced(value, login.sincePassword())
                .ifPresent(template -> verify.withObjectProperty("headers").put(name, template)));
    return verify.put("status", 200);
  }
}
