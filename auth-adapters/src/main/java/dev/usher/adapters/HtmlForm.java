package dev.usher.adapters;

import dev.usher.net.Origin;
import dev.usher.token.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/** A form on a page, submitted as a browser with no scripts would submit it. */
final class HtmlForm {
  private static final String BUTTON = "button, input[type=submit]";
  private static final String NOT_A_VALUE =
      "input[type=submit], input[type=reset], input[type=file]";

  private final Page page;
  private final FormElement form;
  private final Element chosen;

  private HtmlForm(Page page, FormElement form, Element chosen) {
    this.page = page;
    this.form = form;
    this.chosen = chosen;
  }

  /** The form that is, or holds, this element. If the element is a button, that one is pressed. */
  static Optional<HtmlForm> around(Element element, Page page) {
    return page.document().forms().stream()
        .filter(form -> form.equals(element.closest("form")) || form.elements().contains(element))
        .map(form -> new HtmlForm(page, form, element))
        .filter(form -> Origin.parse(form.action()).isPresent())
        .findFirst();
  }

  /** The form's controls that match a selector. */
  List<Element> controls(String css) {
    return form.elements().stream().filter(control -> control.is(css)).toList();
  }

  /** The request with the form's own values, and the typed ones in place of their namesakes. */
  Request submit(Map<String, String> typed) {
    // A form that leaves its method to a script must not put a password in a URL.
    boolean posts =
        form.attr("method").equalsIgnoreCase("post") || !controls("[type=password]").isEmpty();
    Request request = posts ? post() : Request.get(action().split("[?#]", -1)[0]);
    values().stream()
        .filter(value -> !typed.containsKey(value.getKey()))
        .forEach(value -> request.field(value.getKey(), value.getValue()));
    typed.forEach(request::field);
    return request;
  }

  /** A POST to the form's action, with the headers that CSRF checks look for, and no body yet. */
  Request post() {
    Origin origin = Origin.of(page.response().url());
    boolean sameOrigin = origin.equals(Origin.of(action()));
    return Request.post(action())
        .header("Origin", origin.toString())
        .header("Referer", sameOrigin ? page.response().url() : origin + "/");
  }

  /** What the form holds untouched: hidden fields, defaults, and the pressed button. */
  List<Map.Entry<String, String>> values() {
    List<String> skipped = controls(NOT_A_VALUE).stream().map(input -> input.attr("name")).toList();
    List<Map.Entry<String, String>> values = new ArrayList<>();
    form.formData().stream()
        .filter(field -> !skipped.contains(field.key()))
        .forEach(field -> values.add(Map.entry(field.key(), field.value())));
    if (chosen.is(BUTTON) && !chosen.attr("name").isEmpty()) {
      values.add(Map.entry(chosen.attr("name"), chosen.attr("value")));
    }
    return values;
  }

  private String action() {
    if (chosen.hasAttr("formaction")) {
      return chosen.absUrl("formaction");
    }
    return form.attr("action").isBlank() ? page.response().url() : form.absUrl("action");
  }
}
