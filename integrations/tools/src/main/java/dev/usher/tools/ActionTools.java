package dev.usher.tools;

import static dev.usher.tools.Tool.Type.FLAG;
import static dev.usher.tools.Tool.Type.TEXT;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.FileChooser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.usher.secret.Secret;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Clicks, types, selects and uploads. */
final class ActionTools {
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
        Tab.elementTool("browser_click", "Clicks an element.")
            .optional("double", FLAG, "Click twice.")
            .build(sessions.onPage(ActionTools::click)),
        Tab.elementTool(
                "browser_type",
                "Replaces the content of a field with text, or with a credential of the session's"
                    + " user, which you never see. For any other secret, call handoff_request.")
            .optional("text", TEXT, "What to enter. An empty string clears the field.")
            .optional(
                "credential",
                TEXT,
                "Instead of text: password, totp, or another name in the adapter.")
            .optional("submit", FLAG, "Press Enter afterwards.")
            .build(sessions.onPage(this::type)),
        Tab.elementTool("browser_select", "Chooses an option of a select element.")
            .required("text", TEXT, "The option's label or value.")
            .build(sessions.onPage(ActionTools::select)),
        Tab.elementTool("browser_press", "Presses a key on an element, or wherever the focus is.")
            .required("text", TEXT, "The key, such as Enter, Escape, PageDown or Control+a.")
            .build(sessions.onPage(ActionTools::press)),
        Tab.elementTool(
                "browser_upload", "Gives a file to a file input, or to the button that opens one.")
            .required(
                "text", TEXT, "The path of a file in the upload folders: " + reach.uploadFolders())
            .build(sessions.onPage(this::upload)));
  }

  private static ToolResult click(ToolCall call, Tab tab) {
    Locator element = tab.element(call);
    Locator.ClickOptions options =
        new Locator.ClickOptions()
            .setClickCount(call.flag("double") ? 2 : 1)
            .setTimeout(tab.millis());
    return tab.act(() -> element.click(options));
  }

  private ToolResult type(ToolCall call, Tab tab) {
    Optional<String> credential = call.optionalText("credential");
    if (credential.isPresent() && call.optionalText("text").isPresent()) {
      throw ToolCall.invalid("Give \"text\" or \"credential\", not both.");
    }
    Locator field = tab.element(call);
    return tab.act(
        () -> {
          if (credential.isPresent()) {
            enter(credential.get(), field, tab);
          } else {
            field.fill(call.text("text"), new Locator.FillOptions().setTimeout(tab.millis()));
          }
          if (call.flag("submit")) {
            field.press("Enter", new Locator.PressOptions().setTimeout(tab.millis()));
          }
        });
  }

  /** A handle dies with its document, so the page cannot change origin after it is checked. */
  private void enter(String credential, Locator field, Tab tab) {
    ElementHandle element =
        field.elementHandle(new Locator.ElementHandleOptions().setTimeout(tab.millis()));
    try {
      Secret secret = credentials.forField(credential, element, tab.session());
      tab.redactor().add(secret);
      element.fill(secret.reveal(), new ElementHandle.FillOptions().setTimeout(tab.millis()));
    } finally {
      element.dispose();
    }
  }

  private static ToolResult select(ToolCall call, Tab tab) {
    Locator element = tab.element(call);
    Locator.SelectOptionOptions options =
        new Locator.SelectOptionOptions().setTimeout(tab.millis());
    return tab.act(() -> element.selectOption(call.text("text"), options));
  }

  private static ToolResult press(ToolCall call, Tab tab) {
    String key = call.text("text");
    if (tab.named(call).isEmpty()) {
      return tab.act(() -> TimeLimit.run(tab.timeout(), () -> tab.page().keyboard().press(key)));
    }
    Locator element = tab.element(call);
    return tab.act(() -> element.press(key, new Locator.PressOptions().setTimeout(tab.millis())));
  }

  private ToolResult upload(ToolCall call, Tab tab) {
    Path file = reach.upload(call.text("text"));
    Locator element = tab.element(call);
    String type =
        element.getAttribute("type", new Locator.GetAttributeOptions().setTimeout(tab.millis()));
    if ("file".equalsIgnoreCase(type)) {
      return tab.act(() -> element.setInputFiles(file));
    }
    FileChooser chooser =
        tab.page()
            .waitForFileChooser(
                new Page.WaitForFileChooserOptions().setTimeout(tab.millis()),
                () -> element.click(new Locator.ClickOptions().setTimeout(tab.millis())));
    return tab.act(() -> chooser.setFiles(file));
  }
}
