package dev.usher.session.internal.driver.router;

import com.google.gson.JsonObject;
import java.util.Set;

/**
 * What an agent may send through a DevTools session of its own. Chromium lets a page's session
 * attach to, close and trace every tab of the browser, so only what stays in that page or its
 * context is passed on. A domain that is not listed is refused, also one that Chromium adds later.
 */
final class CdpScope {
  private static final Set<String> DOMAINS =
      Set.of(
          "Accessibility",
          "Animation",
          "Audits",
          "Autofill",
          "BackgroundService",
          "CSS",
          "CacheStorage",
          "Console",
          "DOM",
          "DOMDebugger",
          "DOMSnapshot",
          "DOMStorage",
          "Debugger",
          "DeviceAccess",
          "DeviceOrientation",
          "Emulation",
          "EventBreakpoints",
          "FedCm",
          "Fetch",
          "FileSystem",
          "HeapProfiler",
          "IO",
          "IndexedDB",
          "Input",
          "Inspector",
          "LayerTree",
          "Log",
          "Media",
          "Network",
          "Overlay",
          "Page",
          "Performance",
          "PerformanceTimeline",
          "Preload",
          "Profiler",
          "Runtime",
          "Schema",
          "Security",
          "ServiceWorker",
          "Storage",
          "WebAudio",
          "WebAuthn");

  /** Without a parameter that names another, these are about the session's own page. */
  private static final Set<String> METHODS =
      Set.of(
          "Browser.getVersion",
          "Browser.getWindowForTarget",
          "Memory.getDOMCounters",
          "Target.getTargetInfo");

  /** In a listed domain, these act on the default context, which may be someone's own profile. */
  private static final Set<String> EXCEPTIONS =
      Set.of("Storage.getCookies", "Storage.setCookies", "Storage.clearCookies");

  private CdpScope() {}

  /** Takes the parameters of Playwright's {@code CDPSession.send}. */
  static boolean allows(JsonObject send) {
    String method = Json.text(send, "method");
    JsonObject params = Json.child(send, "params");
    boolean listed = METHODS.contains(method) || DOMAINS.contains(method.split("\\.", 2)[0]);
    return listed
        && !EXCEPTIONS.contains(method)
        && !params.has("targetId")
        && !params.has("browserContextId");
  }
}
