package dev.usher.token.internal.grant;

import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.secret.internal.SecretNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a flow's last step says.
 *
 * @param identity who is logged in, if a verify flow has said
 */
public record FlowResult(
    Map<String, Secret> saved, @Nullable Secret bearer, Expiry expiry, @Nullable String identity) {

  /** A refresh may answer with only what has changed, and spell the rest as empty. */
  public FlowResult over(Grant earlier) {
    Map<String, Secret> all = new HashMap<>(earlier.saved());
    saved.forEach(
        (name, value) -> all.merge(name, value, (old, next) -> isBlank(next) ? old : next));
    return new FlowResult(
        Map.copyOf(all), bearer == null ? earlier.bearer() : bearer, expiry, identity);
  }

  /** Whether the answer had a place for its token, and nothing in it. */
  public boolean hasEmptyToken() {
    if (bearer != null) {
      return isBlank(bearer);
    }
    List<Secret> tokens =
        saved.keySet().stream()
            .filter(name -> SecretNames.isSecret(name) && !name.matches("(?i).*[cx]srf.*"))
            .map(saved::get)
            .toList();
    return !tokens.isEmpty() && tokens.stream().allMatch(FlowResult::isBlank);
  }

  private static boolean isBlank(Secret value) {
    return value.reveal().isBlank();
  }

  public void addSecretsTo(Redactor redactor) {
    Grant.addSecretsTo(redactor, bearer, saved);
  }
}
