package dev.usher.adapters.internal.file;

import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.TemplateParser;
import dev.usher.adapters.internal.template.Variables;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.template.Vocabulary.Place;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.token.LoginForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The {@code form} section of a file. */
final class FormSpec {
  private final List<BiFunction<LoginForm, Variables, LoginForm>> settings = new ArrayList<>();
  private final Vocabulary vocabulary;
  private final TemplateParser plain;

  private FormSpec(Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
    plain = vocabulary.templates(Place.RESULT);
  }

  /** The form, if the file logs in by one or falls back on one. */
  static Optional<FormSpec> read(Node root, Vocabulary vocabulary) {
    Optional<Node> section = root.find("form");
    if (section.isEmpty() && root.find("login").filter(it -> it.is("form")).isEmpty()) {
      return Optional.empty();
    }
    if (root.find("login").filter(it -> it.is("human")).isPresent()) {
      throw root.require("form").error("has no use with login: human. Write login: form.");
    }
    FormSpec spec = new FormSpec(vocabulary);
    section.filter(it -> !it.isNull()).ifPresent(spec::read);
    return Optional.of(spec);
  }

  private void read(Node section) {
    section.allowing(List.of("start", "press", "fields"));
    section.find("start").ifPresent(this::start);
    section.find("press").map(Node::items).orElse(List.of()).forEach(this::press);
    section.find("fields").ifPresent(fields -> fields.entries().forEach(this::field));
  }

  private void start(Node node) {
    Template url = given(node);
    if (!node.text().matches("(?s)(/|\\$\\{|(?i:https?)://).*")) {
      throw node.error("must be a path that starts with /, or an http or https URL.");
    }
    if (!node.text().startsWith("/")) {
      vocabulary.destination(url);
    }
    settings.add((form, variables) -> form.start(url.url(variables)));
  }

  private void press(Node node) {
    Template caption = given(node);
    settings.add((form, variables) -> form.press(caption.text(variables)));
  }

  private Template given(Node node) {
    if (node.text().isBlank()) {
      throw node.error("is empty. Give it a value, or leave it out.");
    }
    return plain.parse(node);
  }

  private void field(String selector, Node node) {
    Template value = Template.parse(node.text(), node.position());
    if (value.names().stream().noneMatch(Vocabulary::isCredential)) {
      Template text = plain.parse(node);
      settings.add((form, variables) -> form.field(selector, text.text(variables)));
      return;
    }
    vocabulary.templates(Place.REQUEST).parse(node);
    String credential =
        value
            .soleName()
            .orElseThrow(() -> node.error("has a credential, which must be the whole value."))
            .replaceFirst("^secret\\.", "");
    settings.add((form, variables) -> form.credentialField(selector, credential));
  }

  LoginForm form(Variables variables) {
    LoginForm form = LoginForm.automatic();
    for (var setting : settings) {
      form = setting.apply(form, variables);
    }
    return form;
  }
}
