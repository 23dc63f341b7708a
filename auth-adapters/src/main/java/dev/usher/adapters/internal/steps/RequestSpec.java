package dev.usher.adapters.internal.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.adapters.internal.html.FetchedPage;
import dev.usher.adapters.internal.html.HtmlForm;
import dev.usher.adapters.internal.template.JsonTemplate;
import dev.usher.adapters.internal.template.Scope;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.TemplateParser;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.token.Request;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The request of a step, or of {@code verify}. */
final class RequestSpec {
  private static final List<String> METHODS = List.of("get", "post", "submit");

  private final String method;
  private final Template target;
  private final @Nullable JsonTemplate json;
  private final Map<Template, Template> form;
  private final Map<Template, Template> headers;
  private final boolean follows;
  private final Set<String> variables;

  RequestSpec(Node node, Vocabulary vocabulary) {
    TemplateParser templates = vocabulary.templates(Vocabulary.Place.REQUEST);
    method = node.oneOf(METHODS);
    Node where = node.require(method);
    target =
        submits()
            ? templates.parse(FetchedPage.selector(where.text(), where), where)
            : vocabulary.destination(templates.parseUrl(where));
    if (node.find("json").isPresent() && (method.equals("get") || node.find("form").isPresent())) {
      throw node.require("json").error("cannot go with \"get\" or \"form\". Remove one.");
    }
    json = node.find("json").map(body -> JsonTemplate.read(body, templates)).orElse(null);
    form = node.find("form").map(templates::parseMap).orElse(Map.of());
    headers = node.find("headers").map(templates::parseHeaders).orElse(Map.of());
    follows = node.find("follow").map(Node::flag).orElse(false);
    variables = templates.names();
  }

  /** The keys of a request, and then these. */
  static List<String> keysAnd(String... more) {
    return Stream.of(METHODS, List.of("json", "form", "headers", "follow"), List.of(more))
        .flatMap(List::stream)
        .toList();
  }

  boolean follows() {
    return follows;
  }

  /**
   * Whether a browser would have made the request to load a page, and not from a script. The file
   * does not say, so it is judged by the parts of the answer that are read.
   */
  boolean loadsPage(Set<String> reads) {
    boolean isApi =
        json != null
            || !Collections.disjoint(reads, Set.of("json", "has", "body"))
            || headers.keySet().stream()
                .anyMatch(name -> name.is("Authorization") || name.is("X-Requested-With"));
    boolean showsPage = follows || !Collections.disjoint(reads, Set.of("css", "location", "url"));
    return !isApi && (showsPage || method.equals("get"));
  }

  boolean submits() {
    return method.equals("submit");
  }

  Set<String> variables() {
    return variables;
  }

  /**
   * The request, or nothing if it submits a form that is not there.
   *
   * @param last the latest response, against which a saved link is resolved
   * @param lastHtml the latest response that was a page
   */
  Optional<Request> build(Scope scope, @Nullable FetchedPage last, @Nullable FetchedPage lastHtml) {
    if (!submits()) {
      return Optional.of(finish(direct(scope, last), scope));
    }
    return Optional.ofNullable(lastHtml)
        .flatMap(page -> formOn(page, scope))
        .map(found -> finish(submit(found, scope), scope));
  }

  /** The form that it would submit from this page. */
  Optional<HtmlForm> formOn(FetchedPage page, Scope scope) {
    return submits()
        ? page.first(target.text(scope)).flatMap(found -> HtmlForm.around(found, page))
        : Optional.empty();
  }

  private Request direct(Scope scope, @Nullable FetchedPage last) {
    String url = last == null ? target.url(scope) : last.resolve(target.url(scope));
    if (Origin.parse(url).isEmpty()) {
      throw target.position().error("did not give an http or https URL. Check its variables.");
    }
    Request request = method.equals("get") ? Request.get(url) : Request.post(url);
    fields(scope).forEach(request::field);
    return json == null ? request : withJson(request, json.fill(scope));
  }

  private Request submit(HtmlForm found, Scope scope) {
    if (json == null) {
      Map<String, String> typed = fields(scope);
      boolean holdsCredential = false;
      for (Template value : form.values()) {
        if (value.names().stream()
            .flatMap(Vocabulary::namesIn)
            .anyMatch(Vocabulary::isCredential)) {
          scope.attempt().conceal(Secret.of(found.encoded(value.text(scope))));
          holdsCredential = true;
        }
      }
      return found.pressingFirstButton(typed.keySet()).submit(typed, holdsCredential);
    }
    JsonNode body = json.fill(scope);
    if (body instanceof ObjectNode object) {
      found.values().stream()
          .filter(field -> !object.has(field.getKey()))
          .forEach(field -> object.put(field.getKey(), field.getValue()));
    }
    return withJson(Request.post(found.action()), body);
  }

  private static Request withJson(Request request, JsonNode body) {
    return request.body("application/json", body.toString());
  }

  private Map<String, String> fields(Scope scope) {
    Map<String, String> fields = new LinkedHashMap<>();
    form.forEach((key, value) -> fields.put(key.text(scope), value.text(scope)));
    return fields;
  }

  private Request finish(Request request, Scope scope) {
    headers.forEach((name, value) -> request.header(name.text(scope), value.text(scope)));
    return follows ? request.followRedirects() : request;
  }
}
