package dev.usher.cli.internal.init.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.cli.internal.init.draft.StepsDraft.Step;
import dev.usher.cli.internal.init.recording.JsonTrees;
import dev.usher.cli.internal.init.recording.RecordedExchange;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.ValueSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/**
 * Writes each step's {@code then}. Success is something that only a good answer can hold, and other
 * answers are refusals. None was seen, because a wrong password counts towards locking the account.
 */
final class RulesDraft {
  private static final Pattern OUTCOME_KEY =
      Pattern.compile("(?i)status|result|state|error|code|next(.?step)?|step");
  private static final Pattern FLAG_KEY =
      Pattern.compile("(?i)ok|success|.*(authenticated|logged|require|need|mfa|2fa|otp|factor).*");
  private static final Pattern LOGINS_TOKEN =
      Pattern.compile("(?i)(?!.*[cx]srf).*(token|jwt|session|sid|auth|key).*");
  private static final String CONFIRM = "confirm";
  private static final List<Integer> REFUSED = List.of(200, 302, 303, 400, 401, 403, 422);
  private static final List<Integer> LOCKED = List.of(423, 429);

  private final Recording recording;
  private final SavedValues saves;
  private final List<Step> steps;
  private final Optional<ObjectNode> confirmation;

  /**
   * @param verify a request that the server answers with 200 only for a user
   */
  RulesDraft(
      Recording recording, SavedValues saves, List<Step> steps, Optional<ObjectNode> verify) {
    this.recording = recording;
    this.saves = saves;
    this.steps = steps;
    confirmation =
        showsSuccess() ? Optional.empty() : verify.map(RulesDraft::asking).or(this::loadingHome);
  }

  /** Whether these rules can tell a wrong password from the right one. */
  boolean discriminate() {
    return showsSuccess() || confirmation.isPresent();
  }

  /** The whole steps, by name. */
  Map<String, ObjectNode> all() {
    Map<String, ObjectNode> all = new LinkedHashMap<>();
    steps.forEach(step -> all.put(step.name(), complete(step)));
    confirmation.ifPresent(step -> all.put(CONFIRM, step));
    return all;
  }

  /** A status or a URL is not enough: many apps give a wrong password the same. */
  private boolean showsSuccess() {
    List<RecordedExchange> sent = recording.withCredentials();
    return steps.stream()
        .filter(step -> !step.exchange().isBefore(sent.get(sent.size() - 1)))
        .anyMatch(
            step -> {
              ObjectNode when = condition(step);
              return stopsAtRedirect(step)
                  || when.has("json")
                  || LOGINS_TOKEN.matcher(when.path("has").asText()).matches()
                  || (when.has("css") && isNew(when.path("css").asText()));
            });
  }

  /** A lesser sign than the best three could be any page's, the refusal's too. */
  private Optional<String> servedSign(RecordedExchange page) {
    return recording.selectors().signsOfLogin().stream()
        .limit(3)
        .filter(it -> page.shows(it) && isNew(it))
        .findFirst();
  }

  /** A page may hold its logged-in parts, hidden, from the start. */
  private boolean isNew(String selector) {
    return recording.exchanges().stream()
        .filter(it -> !recording.sincePassword().contains(it))
        .noneMatch(it -> it.shows(selector));
  }

  private static ObjectNode asking(ObjectNode verify) {
    ObjectNode step = verify.deepCopy().without("status");
    step.withObjectProperty("headers").put("Accept", "*/*");
    return confirming(step, JsonTrees.object().put("status", 200));
  }

  private Optional<ObjectNode> loadingHome() {
    ObjectNode step = JsonTrees.object().put("get", "${app}/").put("follow", true);
    return recording.revisit().stream()
        .findFirst()
        .filter(unused -> recording.home().equals(recording.app()))
        .flatMap(this::servedSign)
        .map(marker -> confirming(step, JsonTrees.object().put("css", marker)));
  }

  private static ObjectNode confirming(ObjectNode step, ObjectNode good) {
    ArrayNode rules = step.putArray("then");
    rules.addObject().<ObjectNode>set("when", good).put("done", true);
    rules.addObject().put("fail", "bad_credentials");
    return step;
  }

  /** The whole of a step: its request, whether it follows redirects, and its rules. */
  private ObjectNode complete(Step step) {
    ObjectNode whole = step.request().deepCopy();
    RecordedExchange exchange = step.exchange();
    if ((exchange.request.navigation || exchange.wasRedirected()) && !stopsAtRedirect(step)) {
      whole.put("follow", true);
    }
    ArrayNode rules = whole.putArray("then");
    if (!recording.withCredentials().contains(exchange)) {
      rules.add(success(step));
      if (recording.sincePassword().contains(exchange)) {
        rules.add(failure("status", REFUSED, "bad_credentials"));
      }
      return whole;
    }
    // Many apps answer a wrong password with status 200, so the form's return is looked for first.
    Optional<String> form =
        step.form()
            .or(
                () ->
                    Optional.of("input[type=password]").filter(it -> exchange.request.navigation));
    form.filter(it -> !exchange.shows(it))
        .ifPresent(it -> rules.add(failure("css", it, "bad_credentials")));
    rules.add(success(step));
    withoutSecondFactor(step).ifPresent(rules::add);
    rules.add(failure("status", REFUSED, "bad_credentials"));
    rules.add(failure("status", LOCKED, "locked"));
    return whole;
  }

  private ObjectNode success(Step step) {
    ObjectNode rule = JsonTrees.object();
    rule.set("when", condition(step));
    Map<String, String> kept = saves.of(step.exchange());
    if (!kept.isEmpty()) {
      rule.set("save", places(kept));
    }
    after(step)
        .map(Step::name)
        .or(() -> confirmation.map(unused -> CONFIRM))
        .ifPresentOrElse(next -> rule.put("goto", next), () -> rule.put("done", true));
    return rule;
  }

  private static ObjectNode places(Map<String, String> extractors) {
    ObjectNode places = JsonTrees.object();
    extractors.forEach(
        (name, extractor) -> {
          if (extractor.startsWith(ValueSource.PATTERN)) {
            places
                .putObject(name)
                .put("pattern", extractor.substring(ValueSource.PATTERN.length()));
          } else {
            places.put(name, extractor);
          }
        });
    return places;
  }

  private ObjectNode condition(Step step) {
    RecordedExchange exchange = step.exchange();
    ObjectNode when = JsonTrees.object();
    Optional<String> nextForm = after(step).flatMap(Step::form);
    if (nextForm.isPresent()) {
      return when.put("css", nextForm.get());
    }
    if (stopsAtRedirect(step)) {
      return when.put("location", glob(exchange.first().target().orElseThrow()));
    }
    when.put("status", exchange.last().status);
    if (!recording.withCredentials().contains(exchange)) {
      tokenPointer(exchange).ifPresent(pointer -> when.put("has", pointer));
      return when;
    }
    Optional<String> marker = servedSign(exchange);
    if (marker.isPresent()) {
      when.put("css", marker.get());
    } else if (exchange.wasRedirected()) {
      when.put("url", glob(exchange.last().url));
    }
    tokenPointer(exchange)
        .ifPresentOrElse(
            pointer -> when.put("has", pointer),
            () -> outcome(exchange.json()).ifPresent(fields -> when.set("json", fields)));
    return when;
  }

  /** A user with no second factor gets at once the answer that this one got for the code. */
  private Optional<ObjectNode> withoutSecondFactor(Step step) {
    return after(step)
        .filter(next -> recording.withCredentials().contains(next.exchange()))
        .filter(next -> stopsAtRedirect(next) == stopsAtRedirect(step))
        .filter(next -> !condition(next).equals(condition(step)))
        .map(this::success);
  }

  /** Redirects are followed, as the browser did, unless one holds a value to save. */
  private boolean stopsAtRedirect(Step step) {
    return saves.of(step.exchange()).values().stream().anyMatch(it -> it.startsWith("query:"));
  }

  /** Matches the URL on any host, for any user. */
  private String glob(HttpUrl url) {
    String personal = "/(" + Pattern.quote(recording.typed().username()) + "|\\d+)(?=/|$)";
    String rest = url.query() == null && url.fragment() == null ? "" : "*";
    return "*" + url.encodedPath().replaceAll(personal, "/*") + rest;
  }

  private Optional<String> tokenPointer(RecordedExchange exchange) {
    boolean wholeBody = saves.of(exchange).containsValue("body");
    return JsonTrees.nodes(exchange.json()).entrySet().stream()
        .filter(node -> ValueSource.tokensIn(node.getValue().asText()).findAny().isPresent())
        .map(Map.Entry::getKey)
        .filter(pointer -> wholeBody || saves.of(exchange).containsValue("json:" + pointer))
        .findFirst();
  }

  /** The fields by which an answer says how the login went, such as {@code "success": true}. */
  private static Optional<ObjectNode> outcome(JsonNode answer) {
    ObjectNode fields = JsonTrees.object();
    answer.forEachEntry(
        (key, value) -> {
          boolean flag = value.booleanValue() && FLAG_KEY.matcher(key).matches();
          boolean word =
              value.asText().matches("[A-Za-z_-]{2,30}") && OUTCOME_KEY.matcher(key).matches();
          if (flag || (word && value.isTextual())) {
            fields.set("/" + key, value);
          }
        });
    return Optional.of(fields).filter(it -> !it.isEmpty());
  }

  private Optional<Step> after(Step step) {
    return steps.stream().filter(it -> step.exchange().isBefore(it.exchange())).findFirst();
  }

  private static ObjectNode failure(String test, Object value, String code) {
    ObjectNode rule = JsonTrees.object();
    rule.putObject("when").set(test, JsonTrees.JSON.valueToTree(value));
    return rule.put("fail", code);
  }
}
