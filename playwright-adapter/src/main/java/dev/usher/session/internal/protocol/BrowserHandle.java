package dev.usher.session.internal.protocol;

import com.google.gson.JsonObject;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Page;
import dev.usher.Registration;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.RemoteObject;
import dev.usher.session.internal.driver.router.SessionConnection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/**
 * One session's share of a browser: its contexts, its tabs and their events. Listeners run one at a
 * time, in order, and may wait for calls.
 */
public final class BrowserHandle {
  /** A frame has moved: to a new document, or within its own. It is neither if the move failed. */
  public record Navigation(FrameHandle frame, String url, boolean newDocument) {}

  /** A page has asked for files for one of its inputs. */
  public record FileChooser(ScriptHandle input, boolean multiple) {}

  /** A console message, or with the level {@code pageerror} something that a page threw. */
  public record ConsoleLine(String level, String text) {}

  private static final String CONTEXT = "BrowserContext";

  private final ControlChannel control;

  private BrowserHandle(ControlChannel control) {
    this.control = control;
  }

  public static BrowserHandle of(SessionConnection connection) {
    return new BrowserHandle(connection.control());
  }

  public List<ContextHandle> contexts() {
    return control.contexts().stream().map(each -> new ContextHandle(control, each)).toList();
  }

  /** The open tabs, oldest first. */
  public List<PageHandle> pages() {
    return control.pages().stream().map(this::page).toList();
  }

  public ContextHandle handleOf(BrowserContext context) {
    return new ContextHandle(control, control.objectOf(context));
  }

  public PageHandle handleOf(Page page) {
    return page(control.objectOf(page));
  }

  public DialogHandle handleOf(Dialog dialog) {
    return dialog(control.objectOf(dialog));
  }

  /** The dialogs that no one has answered, oldest first. */
  public List<DialogHandle> openDialogs() {
    return control.openDialogs().stream().map(this::dialog).toList();
  }

  /** Sets who answers a dialog when the agent does not listen and no person has the page. */
  public void answerDialogs(Consumer<DialogHandle> policy) {
    control.answerDialogs(dialog -> policy.accept(dialog(dialog)));
  }

  /** Waits until the listeners have heard every event that has arrived so far. */
  public void flush() {
    control.flush();
  }

  // These listeners also hear what happens while a person has the page.

  public Registration onPage(Consumer<PageHandle> listener) {
    return control.onAlways(CONTEXT, "page", event -> listener.accept(page(event.object("page"))));
  }

  public Registration onPageClosed(Consumer<PageHandle> listener) {
    return control.onAlways("Page", "close", event -> listener.accept(page(event.source())));
  }

  public Registration onPageCrashed(Consumer<PageHandle> listener) {
    return control.onAlways("Page", "crash", event -> listener.accept(page(event.source())));
  }

  public Registration onNavigation(Consumer<Navigation> listener) {
    return control.onAlways(
        "Frame",
        "navigated",
        event -> {
          JsonObject json = event.json();
          listener.accept(
              new Navigation(
                  new FrameHandle(control, event.source()),
                  Json.text(json, "url"),
                  json.has("newDocument") && !json.has("error")));
        });
  }

  /** Gives each frame that has begun to ask for a new document. */
  public Registration onNavigationRequest(Consumer<FrameHandle> listener) {
    return control.onAlways(
        CONTEXT,
        "request",
        event -> {
          RemoteObject request = event.object("request");
          if (Json.flag(request.initializer(), "isNavigationRequest")) {
            request
                .findRef("frame")
                .ifPresent(frame -> listener.accept(new FrameHandle(control, frame)));
          }
        });
  }

  public Registration onDialog(Consumer<DialogHandle> listener) {
    return control.onAlways(
        CONTEXT, "dialog", event -> listener.accept(dialog(event.object("dialog"))));
  }

  public Registration onDialogClosed(Runnable listener) {
    return control.onAlways(CONTEXT, "dialogClosed", event -> listener.run());
  }

  /** While anyone listens, the browser shows no chooser of its own. */
  public Registration onFileChooser(Consumer<FileChooser> listener) {
    return control.onAlways(
        "Page",
        "fileChooser",
        event ->
            listener.accept(
                new FileChooser(
                    new ScriptHandle(control, event.object("element")),
                    Json.flag(event.json(), "isMultiple"))));
  }

  public Registration onDownload(Runnable listener) {
    return control.onAlways("Page", "download", event -> listener.run());
  }

  public Registration onAnyResponse(Runnable listener) {
    return control.onAlways(CONTEXT, "response", event -> listener.run());
  }

  // These hear nothing that happens or begins while a person has the page.

  public Registration onAgentsDialog(Consumer<DialogHandle> listener) {
    return control.on(CONTEXT, "dialog", event -> listener.accept(dialog(event.object("dialog"))));
  }

  public Registration onDownload(Consumer<DownloadHandle> listener) {
    return control.on(
        "Page", "download", event -> listener.accept(new DownloadHandle(control, event)));
  }

  public Registration onConsole(Consumer<ConsoleLine> listener) {
    return control.on(
        CONTEXT,
        "console",
        event ->
            listener.accept(
                new ConsoleLine(Json.text(event.json(), "type"), Json.text(event.json(), "text"))));
  }

  public Registration onPageError(Consumer<ConsoleLine> listener) {
    return control.on(
        CONTEXT,
        "pageError",
        event -> listener.accept(new ConsoleLine("pageerror", thrownIn(event.json()))));
  }

  public Registration onRequest(Consumer<RequestHandle> listener) {
    return control.on(
        CONTEXT, "request", event -> listener.accept(request(event.object("request"))));
  }

  /** Gives each answered request, and the status of its response. */
  public Registration onResponse(ObjIntConsumer<RequestHandle> listener) {
    return control.on(
        CONTEXT,
        "response",
        event -> {
          RemoteObject response = event.object("response");
          listener.accept(
              request(response.ref("request")), response.initializer().get("status").getAsInt());
        });
  }

  /** Gives each failed request, and the browser's reason. */
  public Registration onRequestFailed(BiConsumer<RequestHandle, String> listener) {
    return control.on(
        CONTEXT,
        "requestFailed",
        event ->
            listener.accept(
                request(event.object("request")), Json.text(event.json(), "failureText")));
  }

  /** A page can throw anything, not only an {@code Error}. */
  private static String thrownIn(JsonObject event) {
    JsonObject thrown = Json.child(event, "error");
    if (!(thrown.get("error") instanceof JsonObject error)) {
      return String.valueOf(thrown.get("value"));
    }
    String name = Json.text(error, "name");
    return (name.isEmpty() ? "" : name + ": ") + Json.text(error, "message");
  }

  private PageHandle page(RemoteObject page) {
    return new PageHandle(control, page);
  }

  private DialogHandle dialog(RemoteObject dialog) {
    return new DialogHandle(control, dialog);
  }

  private RequestHandle request(RemoteObject request) {
    return new RequestHandle(control, request);
  }
}
