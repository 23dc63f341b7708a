package dev.usher.adapters.internal.template;

import dev.usher.adapters.internal.yaml.Position;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The process's environment variables, with the caller's laid over them. One that is not set stays
 * a placeholder until its value is needed, so it fails only the envs and users that use it.
 */
public final class OsVariables implements Variables {
  public static final OsVariables PROCESS = new OsVariables(Map.of());

  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{os\\.([^}]+)}");

  private final Map<String, String> overrides;

  private OsVariables(Map<String, String> overrides) {
    this.overrides = Map.copyOf(overrides);
  }

  public OsVariables with(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(overrides);
    all.putAll(more);
    return new OsVariables(all);
  }

  public Map<String, String> overrides() {
    return overrides;
  }

  /** An empty variable counts as unset, which is how CI systems pass a missing secret. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(overrides.getOrDefault(name, System.getenv(name)))
        .filter(value -> !value.isEmpty());
  }

  @Override
  public String value(String name, Position usedAt) {
    if (!name.startsWith(Vocabulary.OS)) {
      throw usedAt.error("${" + name + "} cannot be used here. Only ${os.NAME} can.");
    }
    return get(name.substring(Vocabulary.OS.length())).orElse("${" + name + "}");
  }

  @Override
  public boolean isSetting(String name) {
    return true;
  }

  public static void requireSet(String setting, Position usedAt) {
    Matcher unset = PLACEHOLDER.matcher(setting);
    if (unset.find()) {
      throw usedAt.error("needs the environment variable " + unset.group(1) + ". Set it.");
    }
  }
}
