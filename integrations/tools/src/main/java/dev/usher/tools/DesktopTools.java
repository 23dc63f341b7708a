package dev.usher.tools;

import static dev.usher.tools.Tool.Type.FLAG;
import static dev.usher.tools.Tool.Type.INTEGER;
import static dev.usher.tools.Tool.Type.TEXT;

import dev.usher.desktop.Desktop;
import dev.usher.desktop.MouseButton;
import dev.usher.handoff.HandoffClient;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Looks at and drives a bot's desktop. The desktop itself enforces its lease. */
final class DesktopTools {
  private final Desktop desktop;
  private final SessionManager manager;
  private final SessionOptions options;
  private final @Nullable HandoffClient people;

  DesktopTools(
      Desktop desktop,
      SessionManager manager,
      SessionOptions options,
      @Nullable HandoffClient people) {
    this.desktop = desktop;
    this.manager = manager;
    this.options = options;
    this.people = people;
  }

  List<Tool> tools() {
    List<Tool> tools = new ArrayList<>(actions());
    tools.add(
        Tool.builder(
                "desktop_screenshot", "Shows your desktop. Its pixels are the actions' x and y.")
            .readOnly()
            .returnsImage()
            .build(call -> ToolResult.image("Your desktop.", desktop.screenshot())));
    tools.add(
        Tool.builder(
                "desktop_browser",
                "Opens the desktop's own browser as a session, for the browser tools. It keeps its"
                    + " logins, also those that a person made on the desktop.")
            .build(this::browser));
    if (people != null) {
      HandoffClient client = people;
      tools.add(
          Tool.builder(
                  "desktop_handoff",
                  "Asks a person to take over the desktop. You cannot use it or its browser until"
                      + " that ends: wait with handoff_status. If the result has a url or ownerPage, give it to"
                      + " the user, and never open it yourself.")
              .required("instructions", TEXT, "What the person should do, and why.")
              .build(call -> call.handedOff(client.takeover(desktop, call.text("instructions")))));
    }
    return tools;
  }

  private List<Tool> actions() {
    return List.of(
        action(
            atPoint("desktop_click", "Clicks a point on your desktop.")
                .choice("button", List.of("left", "middle", "right"), "The default is left.")
                .optional("double", FLAG, "Double-click, with the left button."),
            this::click),
        action(
            Tool.builder("desktop_type", "Types into the window that has the focus.")
                .required("text", TEXT, "The text. Never a secret: hand off for that."),
            call -> desktop.type(call.text("text"))),
        action(
            Tool.builder("desktop_key", "Presses a key on your desktop.")
                .required("key", TEXT, "Such as Enter, ArrowDown or Control+Shift+t."),
            call -> desktop.press(call.text("key"))),
        action(
            atPoint("desktop_scroll", "Turns the mouse wheel over a point.")
                .optional("down", INTEGER, "Notches down; negative goes up.")
                .optional("right", INTEGER, "Notches right; negative goes left."),
            call ->
                desktop.scroll(
                    x(call), y(call), call.integer("right", 0), call.integer("down", 0))),
        action(
            atPoint("desktop_drag", "Drags from one point to another.")
                .required("toX", INTEGER, "Where to let go.")
                .required("toY", INTEGER, "Where to let go."),
            call ->
                desktop.drag(x(call), y(call), call.integer("toX", 0), call.integer("toY", 0))));
  }

  private static Tool.Builder atPoint(String name, String description) {
    return Tool.builder(name, description)
        .required("x", INTEGER, "Pixels from the left of the screenshot.")
        .required("y", INTEGER, "Pixels from its top.");
  }

  private static Tool action(Tool.Builder tool, Consumer<ToolCall> work) {
    return tool.build(
        call -> {
          work.accept(call);
          return ToolResult.json(ToolJson.object().put("done", true));
        });
  }

  private void click(ToolCall call) {
    MouseButton button =
        MouseButton.valueOf(call.optionalText("button").orElse("left").toUpperCase(Locale.ROOT));
    if (!call.flag("double")) {
      desktop.click(x(call), y(call), button);
    } else if (button == MouseButton.LEFT) {
      desktop.doubleClick(x(call), y(call));
    } else {
      throw ToolCall.invalid("A double click uses the left button.");
    }
  }

  private ToolResult browser(ToolCall call) {
    String id = "desktop-" + desktop.id();
    Session session =
        manager.sessions(call.caller()).stream()
            .filter(own -> own.id().equals(id))
            .findAny()
            .orElseGet(
                () ->
                    desktop.browser(
                        manager, options.toBuilder().id(id).owner(call.caller()).build()));
    return ToolResult.json(session.call(page -> Tab.place(session)));
  }

  private static int x(ToolCall call) {
    return call.integer("x", 0);
  }

  private static int y(ToolCall call) {
    return call.integer("y", 0);
  }
}
