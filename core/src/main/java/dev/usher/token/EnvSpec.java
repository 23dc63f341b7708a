package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An env as an adapter declares it. Immutable. In its name, {@code *} matches {@code [a-z0-9-]+};
 * in its URLs and variables, <code>${env}</code> stands for the name that the caller asked for.
 */
public final class EnvSpec {
  final String app;
  final String api;
  final @Nullable String realm;
  final Map<String, String> variables;
  final List<String> loginOrigins;
  final List<UserSpec> users;
  final boolean allowsPlainHttp;
  final Network network;
  private final String name;
  private final Pattern pattern;

  private EnvSpec(Builder from) {
    name = from.name;
    app = from.app;
    api = from.api;
    realm = from.realm;
    variables = new TreeMap<>(from.variables);
    loginOrigins = List.copyOf(from.loginOrigins);
    users = List.copyOf(from.users);
    allowsPlainHttp = from.allowsPlainHttp;
    network = from.network;
    pattern =
        Pattern.compile(
            Arrays.stream(name.split("\\*", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining("[a-z0-9-]+")));
  }

  /** Starts an env whose pages are at the URL {@code app}. */
  public static Builder builder(String name, String app) {
    return new Builder(name, app);
  }

  /** The name, or the pattern of names. */
  public String name() {
    return name;
  }

  boolean matches(String wanted) {
    return pattern.matcher(wanted).matches();
  }

  @Override
  public String toString() {
    return name;
  }

  /** Collects an env's settings. URLs are checked when the env is first used. */
  public static final class Builder {
    private final String name;
    private final String app;
    private final Map<String, String> variables = new TreeMap<>();
    private final List<String> loginOrigins = new ArrayList<>();
    private final List<UserSpec> users = new ArrayList<>();
    private String api;
    private @Nullable String realm;
    private boolean allowsPlainHttp;
    private Network network = Network.DIRECT;

    private Builder(String name, String app) {
      this.name = name;
      this.app = app;
      this.api = app;
    }

    /** Sets the URL of the API. The default is the app's. */
    public Builder api(String url) {
      api = url;
      return this;
    }

    /** Shares logins with the adapter's other envs that name this realm. */
    public Builder realm(String realm) {
      this.realm = realm;
      return this;
    }

    /** Adds a value for the adapter's own use. It must not be a secret. */
    public Builder variable(String key, String value) {
      variables.put(key, value);
      return this;
    }

    /**
     * Lets credentials go to this URL's origin, such as an identity provider's. Otherwise they go
     * only to the origins of the app and the API.
     */
    public Builder loginOrigin(String url) {
      loginOrigins.add(url);
      return this;
    }

    /** Lets credentials travel unencrypted to hosts other than loopback. */
    public Builder unsafeAllowPlainHttp() {
      allowsPlainHttp = true;
      return this;
    }

    /** Sets what it takes to reach the env: a CA, a client certificate, a gate or a proxy. */
    public Builder network(Network settings) {
      network = settings;
      return this;
    }

    /** Adds a user. The first is the default. */
    public Builder user(UserSpec user) {
      if (users.stream().anyMatch(other -> other.name.equals(user.name))) {
        throw new UsherException(
            ErrorCode.INVALID_CONFIG,
            "Env " + name + " lists the user " + user.name + " twice. Rename or remove one.");
      }
      users.add(user);
      return this;
    }

    /** The env. */
    public EnvSpec build() {
      return new EnvSpec(this);
    }
  }
}
