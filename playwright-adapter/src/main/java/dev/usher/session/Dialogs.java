package dev.usher.session;

import com.google.gson.JsonObject;
import dev.usher.session.internal.driver.Json;
import dev.usher.session.internal.driver.Library;
import java.util.function.Supplier;

/** Answers dialogs by a session's policy, and logs them. */
final class Dialogs {
  private Dialogs() {}

  static void answer(Library library, Supplier<DialogPolicy> policy, SessionLogs logs) {
    library.on("BrowserContext", "dialog", event -> logs.dialogOpened(event.object("dialog")));
    library.answerDialogs(
        dialog -> {
          JsonObject shown = dialog.initializer();
          if (policy.get() == DialogPolicy.ACCEPT
              || Json.text(shown, "type").equals("beforeunload")) {
            logs.dialogAnswered(dialog, "accepted");
            dialog.tell("accept", Json.object("promptText", Json.text(shown, "defaultValue")));
          } else {
            logs.dialogAnswered(dialog, "dismissed");
            dialog.tell("dismiss", Json.object());
          }
        });
  }
}
