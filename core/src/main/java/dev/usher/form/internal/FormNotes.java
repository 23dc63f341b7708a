package dev.usher.form.internal;

import dev.usher.secret.Secret;
import dev.usher.token.Login;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.grant.Grant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a form login learned about its app, which is cached with it.
 *
 * @param movable whether its state logs another context in
 * @param detour set if the state works only at the address where the login ended
 */
public record FormNotes(Landmarks landmarks, boolean movable, @Nullable Detour detour) {
  /** For a login that no form made. */
  public static final FormNotes NONE = new FormNotes(Landmarks.NONE, true, null);

  public static final FormNotes UNMOVABLE = new FormNotes(Landmarks.NONE, false, null);

  /** A session that asks for {@code from} is taken to {@code to}, which may hold a secret. */
  public record Detour(String from, String to) {
    @Override
    public String toString() {
      return "Detour";
    }
  }

  public static FormNotes of(Login login) {
    Grant.Capture capture = TokenAccess.get().grant(login).capture();
    if (capture == null) {
      return NONE;
    }
    Map<String, String> stored = new HashMap<>();
    capture.notes().forEach((name, value) -> stored.put(name, value.reveal()));
    String to = stored.get("to");
    return new FormNotes(
        Landmarks.parse(stored.getOrDefault("landmarks", "")),
        !stored.containsKey("unmovable"),
        to == null ? null : new Detour(stored.getOrDefault("from", ""), to));
  }

  public Map<String, Secret> toMap() {
    Map<String, Secret> stored =
        new HashMap<>(Map.of("landmarks", Secret.of(landmarks.toString())));
    if (!movable) {
      stored.put("unmovable", Secret.of("true"));
    }
    if (detour != null) {
      stored.putAll(Map.of("from", Secret.of(detour.from()), "to", Secret.of(detour.to())));
    }
    return Map.copyOf(stored);
  }

  /** Where to take a session that asks for a URL. */
  public String target(String url) {
    return detour != null && isSame(url, detour.from()) ? detour.to() : url;
  }

  /** Whether the login depends on a part of its own address that another page's will lack. */
  public boolean isBoundAwayFrom(String url) {
    return detour != null && !isSame(url, detour.from()) && detour.to().matches("(?s)[^#]*[?;].*");
  }

  /** Whether two URLs differ at most by a last slash. */
  public static boolean isSame(String one, String other) {
    return one.replaceFirst("/$", "").equals(other.replaceFirst("/$", ""));
  }
}
