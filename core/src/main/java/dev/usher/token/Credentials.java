package dev.usher.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The credentials of one attempt: each read once, redacted from then on, and kept from straying.
 */
final class Credentials {
  private final Account account;
  private final TotpSteps steps;
  private final Redactor redactor;
  private final Map<String, Secret> read = new HashMap<>();
  private final Map<String, String> used = new TreeMap<>();
  private final List<String> handedOut = new ArrayList<>();
  private boolean askedSinceLastRequest;
  private @Nullable Secret code;

  Credentials(Account account, TotpSteps steps, Redactor redactor) {
    this.account = account;
    this.steps = steps;
    this.redactor = redactor;
  }

  /** A credential, for the flow to send. */
  Secret use(String name) {
    used.put(name, digest(name));
    return handOut(read(name));
  }

  /** The one-time code for the next request. */
  Secret code() {
    if (code == null) {
      if (!account.hasCredential(UserSpec.TOTP)) {
        throw new UsherException(
            ErrorCode.HUMAN_REQUIRED,
            "The server wants a one-time code for %s, who has no TOTP seed. Add one as the user's totp, or have a person log in."
                .formatted(account));
      }
      used.put(UserSpec.TOTP, digest(UserSpec.TOTP));
      Totp totp = Totp.of(read(UserSpec.TOTP));
      code = steps.unusedCode(account.username(), totp);
      redactor.add(totp.base32()).add(code);
    }
    return handOut(code);
  }

  private Secret handOut(Secret value) {
    askedSinceLastRequest = true;
    handedOut.add(value.reveal());
    return value;
  }

  /** Digests of the credentials that the flow has used, by name. */
  Map<String, String> digests() {
    return Map.copyOf(used);
  }

  /** Whether the user still has the very credentials that these digests were made of. */
  boolean match(Map<String, String> digests) {
    return digests.entrySet().stream()
        .allMatch(
            one ->
                account.hasCredential(one.getKey()) && one.getValue().equals(digest(one.getKey())));
  }

  private String digest(String name) {
    return Digests.of(account.serverKey(), read(name).reveal());
  }

  private Secret read(String name) {
    return read.computeIfAbsent(name, this::fromSource);
  }

  private Secret fromSource(String name) {
    String what = "The %s of %s".formatted(name, account);
    CredentialSource source =
        account
            .source(name)
            .orElseThrow(
                () ->
                    new UsherException(
                        ErrorCode.INVALID_CONFIG, what + " has no source. Add one to the user."));
    Secret value;
    try {
      value = source.read(account, name);
    } catch (UsherException coded) {
      throw coded;
    } catch (RuntimeException e) {
      // Its message could quote a secret that no redactor has been told of.
      throw new UsherException(
          ErrorCode.CREDENTIAL_UNAVAILABLE,
          "%s could not be read: its source threw %s.".formatted(what, e.getClass().getName()));
    }
    if (value == null || value.reveal().isEmpty()) {
      throw new UsherException(
          ErrorCode.CREDENTIAL_UNAVAILABLE, what + " is empty. Check its source.");
    }
    redactor.add(value);
    return value;
  }

  /**
   * Refuses a request that would take a credential astray. It counts as carrying one if the flow
   * asked for one while making it, however that was then encoded, or if one can be seen in it.
   */
  void guard(Request request) {
    if (askedSinceLastRequest || handedOut.stream().anyMatch(value -> shows(request, value))) {
      requireSafe(account, request.origin());
    }
    askedSinceLastRequest = false;
    code = null;
  }

  private boolean shows(Request request, String value) {
    List<String> parts = new ArrayList<>(request.headers.values());
    parts.add(request.body);
    for (int i = 0; i < request.url.querySize(); i++) {
      // Only a whole value counts here: the password "admin" must not bar "?next=/admin".
      if (value.equals(request.url.queryParameterValue(i))) {
        return true;
      }
    }
    byte[] basic = (account.username() + ":" + value).getBytes(UTF_8);
    return Stream.of(
            value,
            Request.formEncoded(value),
            new String(JsonStringEncoder.getInstance().quoteAsString(value)),
            Base64.getEncoder().encodeToString(basic))
        .anyMatch(form -> parts.stream().anyMatch(part -> part.contains(form)));
  }

  static void requireSafe(Account account, Origin destination) {
    Env env = account.env();
    String refusal = "A credential of %s was not sent to %s".formatted(account, destination);
    if (!env.origins().contains(destination)) {
      throw new UsherException(
          ErrorCode.UNSAFE_DESTINATION,
          "%s, which is not among %s. If you trust that origin, name it in the adapter."
              .formatted(refusal, env.origins()));
    }
    if (!destination.isSecure() && !env.allowsPlainHttp()) {
      throw new UsherException(
          ErrorCode.UNSAFE_DESTINATION,
          refusal
              + ", since it would travel unencrypted. Use https, or allow plain http in the env.");
    }
  }
}
