package dev.usher.session.internal.driver.router;

import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.UsherException;

/**
 * What becomes of a message that was too large to read whole. No part of one passes for the whole.
 */
public final class Oversize {
  /** How the error of a result that was too large begins, here and in {@code limits.cjs}. */
  private static final String REFUSAL = "limit_reached: the result is too large";

  private static final String CUT = "usherCut";

  private Oversize() {}

  /** Makes a cut result an error, and takes from a cut event what would mislead. */
  public static void mend(JsonObject message) {
    JsonObject params = Json.child(message, "params");
    String method = Json.text(message, "method");
    if (message.has("id")) {
      message.remove("result");
      message.remove("log");
      message.add("error", Router.error("Error", REFUSAL));
    } else if (method.equals("__create__")) {
      JsonObject initializer = Json.child(params, "initializer");
      initializer.remove("postData");
      initializer.addProperty(CUT, true);
    } else if (method.equals("message") && params.has("message")) {
      // A Playwright server's message, passed on by the local driver.
      mend(Json.child(params, "message"));
    } else if (method.startsWith("frame") && params.has("data")) {
      // A WebSocket's frame. An event with no source is heard by no one.
      message.addProperty("guid", CUT);
    }
  }

  static boolean wasCut(RemoteObject object) {
    return object.initializer().has(CUT);
  }

  static boolean isRefusal(JsonObject reply) {
    return Json.text(Router.errorOf(reply), "message").contains(REFUSAL);
  }

  static UsherException failure() {
    return new UsherException(
        ErrorCode.LIMIT_REACHED,
        "The browser's answer is too large to read: one message may take an eighth of the JVM's"
            + " heap. Ask the page for less, or raise -Xmx.");
  }
}
