package dev.usher.session.internal.redact;

import com.google.gson.JsonNull;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.internal.Resources;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.OwnScripts;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.ContextHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps an agent's keys and mouse from turning a secret in a field into text that is not masked: by
 * copying it, changing a part of it, or undoing its removal. It does not stop the agent's script.
 */
public final class SecretSeal {
  private static final String SEAL =
      OwnScripts.trust(Resources.text(SecretSeal.class, "seal.page.js"));

  private final Set<ContextHandle> sealed = ConcurrentHashMap.newKeySet();

  /** Seals what a field holds now, unless its document has gone. It is for the agent's thread. */
  public static void apply(ElementHandle field) {
    try {
      field.evaluate(SEAL);
    } catch (PlaywrightException documentIsGone) {
      // A page may send a code, and move on, as soon as it is whole.
    }
  }

  /** Seals a frame's present document, which must be one that may know these values. */
  public static CompletableFuture<?> apply(FrameHandle frame, List<Secret> values) {
    return frame.evaluate(SEAL, Json.of(values.stream().map(Secret::reveal).toList()));
  }

  /**
   * Seals the secrets that later documents come with, as a refused login form may, or one in the
   * history.
   */
  public CompletableFuture<?> applyToLaterDocuments(BrowserHandle browser) {
    sealed.removeIf(context -> !context.isAlive());
    return Futures.all(
        browser.contexts().stream()
            .filter(sealed::add)
            .map(context -> context.addInitScript(SEAL, JsonNull.INSTANCE))
            .toList());
  }
}
