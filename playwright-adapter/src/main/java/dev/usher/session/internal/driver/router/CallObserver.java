package dev.usher.session.internal.driver.router;

import com.google.gson.JsonObject;

/** How the session layer sees what the agent sends, and edits what the agent reads. */
public interface CallObserver {
  /** Sees and changes nothing. */
  CallObserver NONE = new CallObserver() {};

  /**
   * Runs on the agent's thread before each call on one of the session's own objects, and before the
   * fence is checked, so it may lower the fence. To refuse the call, throw.
   */
  default void onCall(RemoteObject target, String method, JsonObject params) {}

  /** Rewrites the text of an error, a call log or an aria snapshot. Any thread may call it. */
  default String redact(String text) {
    return text;
  }
}
