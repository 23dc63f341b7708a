package dev.usher.adapters.internal.html;

import dev.usher.adapters.internal.html.FormEncoding.Field;
import dev.usher.net.Origin;
import dev.usher.token.Request;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/** A form on a page, submitted as a browser with no scripts would submit it. */
public final class HtmlForm {
  private static final String BUTTON =
      "button:not([type=button], [type=reset]), input[type=submit], input[type=image]";

  private static final String NOT_A_VALUE =
      "[disabled], fieldset[disabled] *, template *, datalist *, button, [type=submit], [type=button],"
          + " [type=image], [type=reset], [type=checkbox]:not([checked]), [type=radio]:not([checked])";
  private static final Pattern TURNS_BACK = Pattern.compile("(?i)cancel|forgot|\\bback\\b");

  private final FetchedPage page;
  private final FormElement form;
  private final Optional<Element> pressed;

  private HtmlForm(FetchedPage page, FormElement form, Optional<Element> pressed) {
    this.page = page;
    this.form = form;
    this.pressed = pressed;
  }

  /** The form that is, or holds, this element. If the element is a button, that one is pressed. */
  public static Optional<HtmlForm> around(Element element, FetchedPage page) {
    Optional<Element> button = Optional.of(element).filter(it -> it.is("button, " + BUTTON));
    return owner(element)
        .map(form -> new HtmlForm(page, form, button))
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

  /**
   * The form with the button that Enter would press, unless one is already pressed or is among the
   * fields that are typed. A button that only turns back is passed over.
   */
  public HtmlForm pressingFirstButton(Set<String> typed) {
    List<Element> buttons = controls(BUTTON);
    if (pressed.isPresent() || buttons.stream().anyMatch(it -> typed.contains(it.attr("name")))) {
      return this;
    }
    Optional<Element> first =
        buttons.stream()
            .filter(
                it ->
                    !TURNS_BACK.matcher(it.attr("name") + " " + it.val() + " " + it.text()).find())
            .findFirst();
    HtmlForm withButton = new HtmlForm(page, form, first);
    return Origin.parse(withButton.action()).isPresent() ? withButton : this;
  }

  /** The form's controls that match a selector. */
  public List<Element> controls(String css) {
    Set<Element> own = new HashSet<>(form.elements());
    return page.document().select(css).stream()
        .filter(e -> e.hasAttr("form") ? e.attr("form").equals(form.id()) : own.contains(e))
        .toList();
  }

  /**
   * The request with the form's own values, and the typed ones in place of their namesakes.
   *
   * @param holdsCredential whether a typed value is one. The request is then a POST, whatever the
   *     form says, since a URL ends up in logs.
   */
  public Request submit(Map<String, String> typed, boolean holdsCredential) {
    FormEncoding encoding = encoding();
    List<Field> fields = fields(typed);
    if (posts() || holdsCredential || !controls("[type=password]").isEmpty()) {
      return encoding.withBody(Request.post(action()).asPage(), setting("enctype"), fields);
    }
    return Request.get(action().split("[?#]", -1)[0] + "?" + encoding.urlEncoded(fields)).asPage();
  }

  /** A value as it is spelled in this form's request, for redaction. */
  public String encoded(String value) {
    return encoding().urlEncoded(value);
  }

  /** What the form holds untouched: hidden fields, defaults, and the pressed button. */
  public List<Map.Entry<String, String>> values() {
    return fields(Map.of()).stream()
        .filter(field -> !field.isFile())
        .map(field -> Map.entry(field.name(), field.value()))
        .toList();
  }

  /** Where the form goes. */
  public String action() {
    Element source = pressed.filter(it -> it.hasAttr("formaction")).orElse(form);
    String attribute = source.equals(form) ? "action" : "formaction";
    return source.attr(attribute).isBlank()
        ? page.response().url()
        : page.link(source.attr(attribute));
  }

  private boolean posts() {
    return setting("method").equals("post");
  }

  /** An attribute of the form, which the pressed button may override. */
  private String setting(String name) {
    return pressed
        .filter(it -> it.hasAttr("form" + name))
        .map(it -> it.attr("form" + name))
        .orElse(form.attr(name))
        .toLowerCase(Locale.ROOT);
  }

  private FormEncoding encoding() {
    Charset charset =
        Arrays.stream(form.attr("accept-charset").split("[\\s,]+"))
            .filter(label -> label.matches("[A-Za-z0-9][\\w.:-]*") && Charset.isSupported(label))
            .map(Charset::forName)
            .findFirst()
            .orElse(page.document().charset());
    return new FormEncoding(WebCharsets.forForm(charset));
  }

  /** In the page's order. A typed value that has no control comes last. */
  private List<Field> fields(Map<String, String> typed) {
    Map<String, String> unplaced = new LinkedHashMap<>(typed);
    List<Field> fields = new ArrayList<>();
    for (Element control : controls("input, textarea, select, button")) {
      String name = control.attr("name");
      if (typed.containsKey(name)) {
        Optional.ofNullable(unplaced.remove(name))
            .ifPresent(value -> fields.add(new Field(name, value, false)));
      } else if (pressed.filter(control::equals).isPresent()) {
        fields.addAll(fieldsOfButton(control));
      } else if (!name.isEmpty() && !control.is(NOT_A_VALUE)) {
        valuesOf(control).forEach(it -> fields.add(new Field(name, it, control.is("[type=file]"))));
      }
    }
    unplaced.forEach((name, value) -> fields.add(new Field(name, value, false)));
    return fields;
  }

  private static List<Field> fieldsOfButton(Element button) {
    String name = button.attr("name");
    if (button.is("[type=image]")) {
      String prefix = name.isEmpty() ? "" : name + ".";
      return List.of(new Field(prefix + "x", "0", false), new Field(prefix + "y", "0", false));
    }
    String value =
        button.normalName().equals("input") && !button.hasAttr("value")
            ? "Submit"
            : button.attr("value");
    return name.isEmpty() ? List.of() : List.of(new Field(name, value, false));
  }

  private List<String> valuesOf(Element control) {
    if (control.normalName().equals("select")) {
      return chosenOptions(control).map(it -> it.hasAttr("value") ? it.val() : it.text()).toList();
    }
    if (control.normalName().equals("textarea")) {
      return List.of(control.wholeText().replaceFirst("^\r?\n", ""));
    }
    if (control.is("[type=checkbox], [type=radio]")) {
      return List.of(control.hasAttr("value") ? control.val() : "on");
    }
    if (control.is("[type=hidden]")) {
      boolean asksCharset = control.attr("name").equalsIgnoreCase("_charset_");
      return List.of(asksCharset ? encoding().charset().name() : control.val());
    }
    return List.of(control.is("[type=file]") ? "" : control.val().replaceAll("[\r\n]", ""));
  }

  private static Stream<Element> chosenOptions(Element select) {
    Predicate<Element> enabled = option -> !option.is("[disabled], optgroup[disabled] *");
    List<Element> selected = select.select("option[selected]");
    if (select.hasAttr("multiple")) {
      return selected.stream().filter(enabled);
    }
    return selected.isEmpty()
        ? select.select("option").stream().filter(enabled).limit(1)
        : Stream.of(selected.get(selected.size() - 1)).filter(enabled);
  }
}
