package dev.usher.adapters.internal.html;

import dev.usher.net.Origin;
import dev.usher.token.Request;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/** A form on a page, submitted as a browser with no scripts would submit it. */
public final class HtmlForm {
  private static final String BUTTON = "button, input[type=submit]";
  private static final String NOT_A_VALUE =
      "[disabled], fieldset[disabled] *, [type=submit], [type=button], [type=image], [type=reset],"
          + " [type=file], [type=checkbox]:not([checked]), [type=radio]:not([checked])";

  private final FetchedPage page;
  private final FormElement form;
  private final Element chosen;

  private HtmlForm(FetchedPage page, FormElement form, Element chosen) {
    this.page = page;
    this.form = form;
    this.chosen = chosen;
  }

  /** The form that is, or holds, this element. If the element is a button, that one is pressed. */
  public static Optional<HtmlForm> around(Element element, FetchedPage page) {
    return owner(element)
        .map(form -> new HtmlForm(page, form, element))
        .filter(form -> Origin.parse(form.action()).isPresent());
  }

  /** An attribute can name the form, and in a table the parser closes a form before its inputs. */
  private static Optional<FormElement> owner(Element element) {
    Element around = element.closest("form");
    Predicate<FormElement> owns;
    if (element.hasAttr("form")) {
      owns = form -> form.id().equals(element.attr("form"));
    } else {
      owns = form -> around == null ? form.elements().contains(element) : form.equals(around);
    }
    return element.root().getElementsByTag("form").forms().stream().filter(owns).findFirst();
  }

  /** The form's controls that match a selector. */
  public List<Element> controls(String css) {
    Set<Element> own = new HashSet<>(form.elements());
    return page.document().select(css).stream()
        .filter(e -> e.hasAttr("form") ? e.attr("form").equals(form.id()) : own.contains(e))
        .toList();
  }

  /** The request with the form's own values, and the typed ones in place of their namesakes. */
  public Request submit(Map<String, String> typed) {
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
  public Request post() {
    Origin origin = Origin.of(page.response().url());
    boolean sameOrigin = origin.equals(Origin.of(action()));
    return Request.post(action())
        .header("Origin", origin.toString())
        .header("Referer", sameOrigin ? page.response().url() : origin + "/");
  }

  /** What the form holds untouched: hidden fields, defaults, and the pressed button. */
  public List<Map.Entry<String, String>> values() {
    List<Map.Entry<String, String>> values = new ArrayList<>();
    for (Element control : controls("input[name], textarea[name], select[name]")) {
      if (!control.is(NOT_A_VALUE)) {
        valuesOf(control).forEach(value -> values.add(Map.entry(control.attr("name"), value)));
      }
    }
    if (chosen.is(BUTTON) && !chosen.attr("name").isEmpty()) {
      values.add(Map.entry(chosen.attr("name"), chosen.attr("value")));
    }
    return values;
  }

  private static List<String> valuesOf(Element control) {
    if (!control.nameIs("select")) {
      boolean plainTick = control.is("[type=checkbox], [type=radio]") && !control.hasAttr("value");
      return List.of(plainTick ? "on" : control.val());
    }
    List<Element> selected = control.select("option[selected]");
    Stream<Element> options =
        selected.isEmpty() && !control.hasAttr("multiple")
            ? control.select("option").stream().limit(1)
            : selected.stream();
    return options.map(option -> option.hasAttr("value") ? option.val() : option.text()).toList();
  }

  private String action() {
    if (chosen.hasAttr("formaction")) {
      return chosen.absUrl("formaction");
    }
    return form.attr("action").isBlank() ? page.response().url() : form.absUrl("action");
  }
}
