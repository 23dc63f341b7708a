package dev.usher.cli.internal.init.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.cli.internal.init.recording.JsonTrees;
import dev.usher.cli.internal.init.recording.RecordedExchange;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.ValueSource;
import dev.usher.cli.internal.init.recording.VerifyProbe;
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
 * @param doubt why the steps cannot be relied on, if they cannot
 */
public record Draft(
    Map<String, ObjectNode> steps,
    Optional<String> bearer,
    Optional<String> lifetime,
    List<ObjectNode> inject,
    List<String> leftOut,
    Optional<ObjectNode> verify,
    Optional<String> doubt) {
  private static final Pattern BEARER_KEY =
      Pattern.compile("(?i)/((access|auth|bearer)?[_-]?token|jwt)");
  private static final Pattern LIFETIME_KEY = Pattern.compile("(?i)expires?[_-]?in");

  /** Why a login cannot be repeated by requests alone, if it cannot. */
  public static Optional<String> obstacle(Recording login) {
    if (login.withCredentials().isEmpty()) {
      return Optional.of(
          "no request held the password as typed (the page may hash it, or log in through a popup)");
    }
    if (login.selectors().loggedIn().isEmpty()) {
      return Optional.of("no page was found that shows the login after it is loaded anew");
    }
    if (login.typed().code() != null
        && login.exchanges().stream().noneMatch(it -> it.request.carries(login.typed().code()))) {
      return Optional.of("no request held the one-time code as typed");
    }
    return login.withCredentials().stream()
        .map(it -> it.request.method)
        .filter(method -> !method.equals("POST"))
        .findFirst()
        .map(method -> "the login is a " + method + ", not a POST");
  }

  /** A bearer and a verify are dropped if the requests that yield them cannot be repeated. */
  public static Draft of(Recording login, Optional<VerifyProbe> probe) {
    Draft full = of(login, bearer(login), probe);
    if (full.doubt.isEmpty()) {
      return full;
    }
    Draft least = of(login, Optional.empty(), probe.filter(it -> it.headers.isEmpty()));
    return least.doubt.isEmpty() ? least : full;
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
    RulesDraft rules = new RulesDraft(login, saves, order, verify);
    return new Draft(
        rules.all(),
        bearerVariable,
        lifetime,
        injections.entries(),
        injections.leftOut(),
        verify,
        doubt(templates.unexplained(), rules));
  }

  private static Optional<String> doubt(Set<String> unexplained, RulesDraft rules) {
    if (!unexplained.isEmpty()) {
      return Optional.of(
          "the page sends %s, which no response gave it"
              .formatted(String.join(" and ", unexplained)));
    }
    return rules.discriminate()
        ? Optional.empty()
        : Optional.of("nothing in the server's answers tells a good login from a refused one");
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
