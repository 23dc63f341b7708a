package dev.usher.session.internal.form;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.options.BindingCallback;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Resources;
import dev.usher.token.internal.passkey.Passkey;
import dev.usher.token.internal.passkey.UsersPasskey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets the pages of one login sign with the user's passkey, or make one. Chromium's own virtual
 * authenticator does the signing. It holds the key only during a ceremony that a page on one of the
 * env's origins has begun, since WebAuthn alone would also answer the host's other ports and
 * subdomains. It is for the login's thread.
 */
final class VirtualAuthenticator implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(VirtualAuthenticator.class);
  private static final String SCRIPT =
      Resources.function(VirtualAuthenticator.class, "passkey.page.js");

  /** What a page may do with the key. */
  enum Use {
    /** Sign when a page insists. An offer beside a password field is left alone. */
    WHEN_ASKED,
    /** Sign also when a page only offers to. */
    WHEN_OFFERED,
    /** Make a key. */
    MAKE
  }

  /** What {@code passkey.page.js} is told. */
  private enum Verdict {
    PROCEED,
    REFUSE,
    IGNORE,
    ABSENT
  }

  private final BrowserContext context;
  private final UsersPasskey passkey;
  private final Predicate<String> trusts;
  private final List<AutoCloseable> hooks = new ArrayList<>();
  private final Use use;
  private @Nullable CDPSession plugged;
  private String authenticator = "";
  private @Nullable UsherException failure;
  private int ceremonies;
  private boolean closed;

  VirtualAuthenticator(
      BrowserContext context, UsersPasskey passkey, Predicate<String> trusts, Use use) {
    this.context = context;
    this.passkey = passkey;
    this.trusts = trusts;
    this.use = use;
    String binding = "usher" + UUID.randomUUID().toString().replace("-", "");
    hooks.add(context.exposeBinding(binding, (source, words) -> answer(source, words).name()));
    hooks.add(context.addInitScript("(%s)('%s')".formatted(SCRIPT, binding)));
    // A page that leaves in mid-ceremony never says so.
    Consumer<Request> leaving =
        request -> {
          if (request.isNavigationRequest() && !trusts.test(request.url())) {
            unplug(Verdict.REFUSE);
          }
        };
    context.onRequest(leaving);
    hooks.add(() -> context.offRequest(leaving));
  }

  /**
   * How many ceremonies have succeeded.
   *
   * @throws UsherException if the key could not be read or saved
   */
  int ceremonies() {
    if (failure != null) {
      throw failure;
    }
    return ceremonies;
  }

  private Verdict answer(BindingCallback.Source source, Object... words) {
    if (closed) {
      return Verdict.ABSENT;
    }
    if (words.length == 0
        || !trusts.test(source.frame().url())
        || !trusts.test(source.page().url())) {
      return Verdict.REFUSE;
    }
    String detail = words.length > 1 ? String.valueOf(words[1]) : "";
    try {
      return switch (String.valueOf(words[0])) {
        case "offer" ->
            use == Use.WHEN_OFFERED && ceremonies == 0 ? sign(source.page()) : Verdict.IGNORE;
        case "sign" -> sign(source.page());
        case "make" -> make(source.page(), detail.equals("usb") ? "usb" : "internal");
        case "finished" -> finish(detail);
        default -> unplug(Verdict.REFUSE);
      };
    } catch (UsherException e) {
      failure = e;
    } catch (PlaywrightException e) {
      // Its message may quote the key.
      if (String.valueOf(words[0]).equals("sign") && !authenticator.isEmpty()) {
        failure =
            new UsherException(
                ErrorCode.CREDENTIAL_UNAVAILABLE,
                "The browser did not accept the passkey. Its privateKey must be PKCS #8, in base64.");
      }
    }
    return unplug(Verdict.REFUSE);
  }

  /** A page that keeps asking has turned the key down, and more tries could lock the account. */
  private Verdict sign(Page page) {
    Optional<Passkey> key =
        use == Use.MAKE || ceremonies >= 2 ? Optional.empty() : passkey.forNextSignature();
    if (key.isEmpty()) {
      return Verdict.REFUSE;
    }
    CDPSession cdp = plugIn(page, "internal");
    JsonObject order = order();
    order.add("credential", JsonParser.parseString(key.get().toJson().toString()));
    cdp.send("WebAuthn.addCredential", order);
    return Verdict.PROCEED;
  }

  private Verdict make(Page page, String transport) {
    if (use != Use.MAKE || ceremonies > 0) {
      return Verdict.REFUSE;
    }
    plugIn(page, transport);
    return Verdict.PROCEED;
  }

  /**
   * A new key is saved before its page hears of it, so that the site never has one that is lost.
   */
  private Verdict finish(String site) {
    if (plugged == null) {
      return Verdict.REFUSE;
    }
    if (use == Use.MAKE) {
      JsonObject made =
          plugged
              .send("WebAuthn.getCredentials", order())
              .getAsJsonArray("credentials")
              .get(0)
              .getAsJsonObject();
      made.addProperty("rpId", site);
      passkey.keep(Passkey.parse(made.toString()).orElseThrow());
    }
    ceremonies++;
    return unplug(Verdict.PROCEED);
  }

  private CDPSession plugIn(Page page, String transport) {
    unplug(Verdict.PROCEED);
    CDPSession cdp = context.newCDPSession(page);
    plugged = cdp;
    cdp.send("WebAuthn.enable");
    JsonObject options = new JsonObject();
    options.addProperty("protocol", "ctap2");
    options.addProperty("ctap2Version", "ctap2_1");
    options.addProperty("transport", transport);
    for (String trait : List.of("hasResidentKey", "hasUserVerification", "isUserVerified")) {
      options.addProperty(trait, true);
    }
    JsonObject order = new JsonObject();
    order.add("options", options);
    authenticator =
        cdp.send("WebAuthn.addVirtualAuthenticator", order).get("authenticatorId").getAsString();
    return cdp;
  }

  private JsonObject order() {
    JsonObject order = new JsonObject();
    order.addProperty("authenticatorId", authenticator);
    return order;
  }

  /** The authenticator ends with its CDP session. */
  private Verdict unplug(Verdict verdict) {
    CDPSession cdp = plugged;
    plugged = null;
    authenticator = "";
    if (cdp != null) {
      release(cdp::detach);
    }
    return verdict;
  }

  private static void release(AutoCloseable hook) {
    try {
      hook.close();
    } catch (Exception e) {
      LOG.debug("A page had gone before its authenticator: {}", e.getClass().getSimpleName());
    }
  }

  @Override
  public void close() {
    closed = true;
    unplug(Verdict.ABSENT);
    hooks.forEach(VirtualAuthenticator::release);
  }
}
