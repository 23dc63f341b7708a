package dev.usher.token.internal.credential;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Digests;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.CredentialSource;
import dev.usher.token.Request;
import dev.usher.token.internal.GuardedCredentials;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.mail.ExpectedMail;
import dev.usher.token.internal.passkey.UsersPasskey;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * The credentials of one attempt: each read once, redacted from then on, and kept from straying.
 */
public final class AttemptCredentials implements GuardedCredentials, AutoCloseable {
  private static final String TOTP = "totp";

  private final Account account;
  private final BiFunction<String, Totp, Secret> codes;
  private final Redactor redactor;
  private final Map<String, Secret> read = new HashMap<>();
  private final Map<String, String> used = new TreeMap<>();
  private final List<String> handedOut = new ArrayList<>();
  private final FactorSources factors;
  private final Map<ExpectedMail.Part, Secret> mailed = new EnumMap<>(ExpectedMail.Part.class);
  private Optional<ExpectedMail> mail = Optional.empty();
  private boolean hasSoughtMail;
  private boolean askedSinceLastRequest;
  private @Nullable Secret code;

  AttemptCredentials(
      Account account,
      BiFunction<String, Totp, Secret> codes,
      FactorSources factors,
      Redactor redactor) {
    this.factors = factors;
    this.account = account;
    this.codes = codes;
    this.redactor = redactor;
  }

  public Account account() {
    return account;
  }

  @Override
  public Secret typeInto(Origin destination, String name) {
    CredentialRule.requireSafe(account, destination);
    Secret value = name.equals(TOTP) ? code() : use(name);
    code = null;
    return value;
  }

  /** A credential, for the flow to send. */
  public Secret use(String name) {
    used.put(name, digest(name));
    return handOut(read(name));
  }

  /** The one-time code for the next request. */
  public Secret code() {
    if (code == null) {
      if (!account.hasCredential(TOTP)) {
        throw new UsherException(
            ErrorCode.HUMAN_REQUIRED,
            "The server wants a one-time code for %s, who has no TOTP seed. Add one as the user's totp, or have a person log in."
                .formatted(account));
      }
      used.put(TOTP, digest(TOTP));
      Totp totp = Totp.of(read(TOTP));
      code = codes.apply(account.username(), totp);
      redactor.add(totp.base32()).add(code);
    }
    return handOut(code);
  }

  @Override
  public Optional<ExpectedMail> mail() {
    if (!hasSoughtMail) {
      hasSoughtMail = true;
      mail = factors.watchMail(account, redactor);
    }
    return mail;
  }

  /** The mailed code or link for the next request. */
  public Secret mailed(ExpectedMail.Part part) {
    ExpectedMail expected =
        mail()
            .orElseThrow(
                () ->
                    new UsherException(
                        ErrorCode.HUMAN_REQUIRED,
                        "The server has sent a code or link to %s, who has no mailbox. Add one to the user, or have a person log in."
                            .formatted(account)));
    return handOut(mailed.computeIfAbsent(part, expected::await));
  }

  @Override
  public Optional<UsersPasskey> passkey() {
    return factors.passkey(account, redactor);
  }

  /** Lets go of the mailbox. */
  @Override
  public void close() {
    mail.ifPresent(ExpectedMail::close);
    mail = Optional.empty();
    hasSoughtMail = true;
  }

  private Secret handOut(Secret value) {
    askedSinceLastRequest = true;
    handedOut.add(value.reveal());
    return value;
  }

  /** Whether the flow has used any. */
  public boolean wereUsed() {
    return !used.isEmpty();
  }

  /** Digests of the credentials that the flow has used, by name. */
  public Map<String, String> digests() {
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
    return Digests.of(TokenAccess.get().serverKey(account), read(name).reveal());
  }

  private Secret read(String name) {
    return read.computeIfAbsent(name, this::fromSource);
  }

  private Secret fromSource(String name) {
    String what = "The %s of %s".formatted(name, account);
    CredentialSource source =
        TokenAccess.get()
            .source(account, name)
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
  public void guard(Request request) {
    if (askedSinceLastRequest || handedOut.stream().anyMatch(value -> shows(request, value))) {
      CredentialRule.requireSafe(account, Origin.of(request.url()));
    }
    askedSinceLastRequest = false;
    mailed.clear();
    code = null;
  }

  private boolean shows(Request request, String value) {
    List<String> parts = new ArrayList<>(request.headers().values());
    parts.add(request.body());
    HttpUrl url = HttpUrl.get(request.url());
    for (int i = 0; i < url.querySize(); i++) {
      // Only a whole value counts here: the password "admin" must not bar "?next=/admin".
      if (value.equals(url.queryParameterValue(i))) {
        return true;
      }
    }
    byte[] basic = (account.username() + ":" + value).getBytes(UTF_8);
    return Stream.of(
            value,
            URLEncoder.encode(value, UTF_8),
            new String(JsonStringEncoder.getInstance().quoteAsString(value)),
            Base64.getEncoder().encodeToString(basic))
        .anyMatch(form -> parts.stream().anyMatch(part -> part.contains(form)));
  }
}
