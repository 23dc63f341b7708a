package dev.usher.adapters.internal.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.adapters.internal.yaml.Position;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.SecretNames;
import dev.usher.token.Account;
import dev.usher.token.Attempt;
import dev.usher.token.Env;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The variables of one attempt, or of one finished login. It serves one thread. */
public final class Scope implements Variables {
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i).*(secret|password|token|api_?key)");

  private final Account account;
  private final OsVariables os;
  private final Map<String, Secret> saved;
  private final @Nullable Attempt attempt;
  private @Nullable String random;
  private @Nullable Secret verifier;

  private Scope(
      Account account, OsVariables os, Map<String, Secret> saved, @Nullable Attempt attempt) {
    this.account = account;
    this.os = os;
    this.saved = new HashMap<>(saved);
    this.attempt = attempt;
  }

  public static Scope of(Attempt attempt, OsVariables os, Map<String, Secret> saved) {
    return new Scope(attempt.account(), os, saved, attempt);
  }

  /** A scope with no credentials, for templates of {@link Vocabulary.Place#RESULT}. */
  public static Scope of(Account account, OsVariables os, Map<String, Secret> saved) {
    return new Scope(account, os, saved, null);
  }

  public Attempt attempt() {
    return Objects.requireNonNull(
        attempt, "The loader keeps an attempt's variables out of results");
  }

  public Env env() {
    return account.env();
  }

  public Map<String, Secret> saved() {
    return Collections.unmodifiableMap(saved);
  }

  public void save(String name, Secret value) {
    saved.put(name, value);
    // A later step may fail with it in its URL, long before the finished login's values are known.
    if (SecretNames.isTokenLike(value.reveal())) {
      attempt().conceal(value);
    }
  }

  @Override
  public boolean isSetting(String name) {
    return name.equals("env")
        || name.startsWith(Vocabulary.OS)
        || UrlPart.VARIABLES.contains(name)
        || env().variables().containsKey(name);
  }

  @Override
  public String value(String variable, Position usedAt) {
    if (variable.startsWith(Vocabulary.BASE64)) {
      return base64(variable, usedAt);
    }
    String name = Vocabulary.withoutRawPrefix(variable);
    return switch (name) {
      case "env" -> env().name();
      case "username" -> account.username();
      case "password" -> attempt().password().reveal();
      case "totp" -> attempt().totp().reveal();
      case "mail.code" -> attempt().mailCode().reveal();
      case "mail.link" -> attempt().mailLink().reveal();
      case "random" -> random();
      case "pkce.verifier" -> verifier().reveal();
      case "pkce.challenge" -> Pkce.challenge(verifier());
      default -> lookUp(name, usedAt);
    };
  }

  private String base64(String variable, Position usedAt) {
    String plain =
        Vocabulary.namesIn(variable)
            .map(name -> value(name, usedAt))
            .collect(Collectors.joining(":"));
    String encoded = Base64.getEncoder().encodeToString(plain.getBytes(UTF_8));
    if (attempt != null && !variable.equals(Vocabulary.BASE64 + "username")) {
      attempt.conceal(Secret.of(encoded));
    }
    return encoded;
  }

  private String lookUp(String name, Position usedAt) {
    if (UrlPart.VARIABLES.contains(name)) {
      return UrlPart.of(name, UrlPart.urlName(name).equals("app") ? env().app() : env().api());
    }
    if (name.startsWith(Vocabulary.SECRET)) {
      return attempt().credential(name.substring(Vocabulary.SECRET.length())).reveal();
    }
    Secret value = saved.get(name);
    if (value != null) {
      return value.reveal();
    }
    String setting =
        name.startsWith(Vocabulary.OS) ? os.value(name, usedAt) : env().variables().get(name);
    if (setting == null) {
      throw usedAt.error(
          "${%s} has no value: env %s does not set it, and no rule has saved it."
              .formatted(name, env().name()));
    }
    OsVariables.requireSet(setting, usedAt);
    if (attempt != null && SECRET_NAME.matcher(name).matches()) {
      attempt.conceal(Secret.of(setting));
    }
    return setting;
  }

  private String random() {
    if (random == null) {
      random = Pkce.random();
    }
    return random;
  }

  private Secret verifier() {
    if (verifier == null) {
      verifier = Secret.of(Pkce.random());
      attempt().conceal(verifier);
    }
    return verifier;
  }
}
