package dev.usher.tools;

import static dev.usher.tools.Tool.Type.FLAG;
import static dev.usher.tools.Tool.Type.TEXT;
import static dev.usher.tools.Tool.Type.TEXT_LIST;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.FileChooser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.tools.internal.input.Choosing;
import dev.usher.tools.internal.input.Typing;
import dev.usher.tools.internal.page.ActionWatch.Patience;
import dev.usher.tools.internal.page.TimeLimit;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Types, selects, presses keys and uploads. */
final class ActionTools {
  private static final List<Parameter> FIELD =
      Tool.builder("field", "")
          .element()
          .optional("text", TEXT, "Text, or the option to choose.")
          .optional("credential", TEXT, "")
          .optional("checked", FLAG, "")
          .parameters();

  private final Sessions sessions;
  private final Reach reach;
  private final TypeableSecrets credentials;

  ActionTools(Sessions sessions, Reach reach, TypeableSecrets credentials) {
    this.sessions = sessions;
    this.reach = reach;
    this.credentials = credentials;
  }

  List<Tool> tools() {
    return List.of(
        Tab.elementTool(
                "browser_type",
                "Replaces the content of a field or code editor with text, or with a credential of"
                    + " the session's user, which you never see, and checks that it holds that. For"
                    + " any other secret, call handoff_request.")
            .optional("text", TEXT, "An empty string clears the field.")
            .optional("credential", TEXT, "Instead of text: password, totp, or another's name.")
            .optional("submit", FLAG, "Press Enter afterwards.")
            .reportsChanges()
            .build(sessions.onPage(this::type)),
        Sessions.tool(
                "browser_fill_form",
                "Fills in several fields, selects and checkboxes, in order, as browser_type does.")
            .objects("fields", FIELD)
            .optional("submit", FLAG, "Press Enter afterwards.")
            .reportsChanges()
            .build(sessions.onPage(this::fillForm)),
        Tab.elementTool("browser_select", "Chooses an option of a select element or dropdown.")
            .optional("text", TEXT, "The option's label or value.")
            .optional("texts", TEXT_LIST, "Several, instead of text.")
            .reportsChanges()
            .build(sessions.onPage(ActionTools::select)),
        Tab.elementTool("browser_press", "Presses a key on an element, or wherever the focus is.")
            .required("text", TEXT, "The key, such as Enter, Escape or Control+a.")
            .reportsChanges()
            .build(sessions.onPage(ActionTools::press)),
        Tab.elementTool(
                "browser_upload", "Gives files to a file input, or to the button that opens one.")
            .optional("text", TEXT, "A file in the upload folders: " + reach.uploadFolders())
            .optional("texts", TEXT_LIST, "Several, instead of text.")
            .reportsChanges()
            .build(sessions.onPage(this::upload)));
  }

  private ToolResult type(ToolCall call, Tab tab) {
    call.atMostOneOf("text", "credential");
    String text = call.optionalText("credential").isPresent() ? "" : call.text("text");
    Locator element = tab.element();
    return ToolResult.json(
        tab.report(
            Patience.TYPING,
            result -> {
              try (Typing field = new Typing(element, tab.redactor(), tab.timeout())) {
                note(enter(field, call, text, tab), "The field", result);
              }
              submitIfAsked(tab);
            }));
  }

  private Typing.Outcome enter(Typing field, ToolCall entry, String text, Tab tab) {
    Optional<String> name = entry.optionalText("credential");
    if (name.isEmpty()) {
      return field.enter(text);
    }
    Secret credential = credentials.forField(name.get(), field, tab.session());
    try {
      return field.enter(credential);
    } finally {
      TimeLimit.run(tab.timeout(), () -> tab.assist().seal(field.field(), tab.timeout()));
    }
  }

  private static void note(Typing.Outcome outcome, String field, ObjectNode result) {
    String note =
        switch (outcome) {
          case EXACT -> "";
          case REFORMATTED -> field + " has reformatted the text.";
          case UNCHECKED -> field + " was cleared or removed before it could be checked.";
        };
    if (!note.isEmpty()) {
      result.put("note", (result.path("note").asText() + " " + note).strip());
    }
  }

  private static void submitIfAsked(Tab tab) {
    if (tab.call().flag("submit")) {
      pressAtFocus("Enter", tab);
    }
  }

  private ToolResult fillForm(ToolCall call, Tab tab) {
    List<ToolCall> fields = call.items("fields", FIELD);
    for (ToolCall field : fields) {
      field.atMostOneOf("text", "credential");
      field.atMostOneOf("ref", "selector");
      if (Stream.of("ref", "selector").allMatch(name -> field.optionalText(name).isEmpty())
          || Stream.of("text", "credential", "checked").noneMatch(field::has)) {
        throw ToolCall.invalid(
            "Each field needs ref or selector, and text, credential or checked. None was filled.");
      }
    }
    return ToolResult.json(
        tab.report(
            Patience.TYPING,
            result -> {
              for (int at = 0; at < fields.size(); at++) {
                try {
                  note(fill(fields.get(at), tab), "Field " + (at + 1), result);
                } catch (PlaywrightException e) {
                  throw failedAt(at, ToolFailures.coded(e, tab.redactor()));
                } catch (UsherException e) {
                  throw failedAt(at, e);
                }
              }
              submitIfAsked(tab);
            }));
  }

  private static UsherException failedAt(int index, UsherException failure) {
    return new UsherException(
        failure.code(),
        "Field %d failed, after %d had been filled. %s"
            .formatted(index + 1, index, failure.getMessage()));
  }

  private Typing.Outcome fill(ToolCall entry, Tab tab) {
    tab.reader().checkOrigins();
    Locator element = tab.element(entry);
    try (Typing field = new Typing(element, tab.redactor(), tab.timeout())) {
      if (field.isToggle()) {
        field
            .field()
            .setChecked(
                checked(entry), new ElementHandle.SetCheckedOptions().setTimeout(tab.millis()));
      } else if (field.isChoice()) {
        new Choosing(element, tab.finder()).choose(List.of(entry.text("text")));
      } else {
        boolean credential = entry.optionalText("credential").isPresent();
        return enter(field, entry, credential ? "" : entry.text("text"), tab);
      }
      return Typing.Outcome.EXACT;
    }
  }

  private static boolean checked(ToolCall entry) {
    String text = entry.optionalText("text").orElse("");
    if (!entry.has("checked") && !text.matches("true|false")) {
      throw ToolCall.invalid("That is a checkbox or radio button. Give \"checked\".");
    }
    return entry.has("checked") ? entry.flag("checked") : text.equals("true");
  }

  private static ToolResult select(ToolCall call, Tab tab) {
    List<String> options = oneOrSeveral(call);
    Choosing list = new Choosing(tab.element(), tab.finder());
    return tab.act(() -> list.choose(options));
  }

  private static List<String> oneOrSeveral(ToolCall call) {
    List<String> several = call.texts("texts");
    if (!several.isEmpty() && call.optionalText("text").isPresent()) {
      throw ToolCall.invalid("Give \"text\" or \"texts\", not both.");
    }
    return several.isEmpty() ? List.of(call.text("text")) : several;
  }

  private static ToolResult press(ToolCall call, Tab tab) {
    String key = call.text("text");
    Optional<Locator> element = tab.named();
    if (element.isEmpty()) {
      return tab.act(() -> pressAtFocus(key, tab));
    }
    Locator.PressOptions options = new Locator.PressOptions().setTimeout(tab.millis());
    return tab.act(() -> element.get().press(key, options));
  }

  private static void pressAtFocus(String key, Tab tab) {
    TimeLimit.run(tab.timeout(), () -> tab.page().keyboard().press(key));
  }

  private ToolResult upload(ToolCall call, Tab tab) {
    Path[] files = oneOrSeveral(call).stream().map(reach::upload).toArray(Path[]::new);
    Locator element = tab.element();
    String type =
        element.getAttribute("type", new Locator.GetAttributeOptions().setTimeout(tab.millis()));
    if ("file".equalsIgnoreCase(type)) {
      return tab.act(() -> element.setInputFiles(files));
    }
    FileChooser chooser =
        tab.page()
            .waitForFileChooser(
                new Page.WaitForFileChooserOptions().setTimeout(tab.millis()),
                () -> element.click(new Locator.ClickOptions().setTimeout(tab.millis())));
    return tab.act(() -> chooser.setFiles(files));
  }
}
