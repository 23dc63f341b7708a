package dev.usher.token;

import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a login yielded, apart from any env: the thing that is cached and stored. */
record Grant(
    Lifetime life,
    Map<String, Secret> saved,
    @Nullable Secret bearer,
    List<Cookie> cookies,
    @Nullable Capture capture) {
  record Capture(BrowserState state) {}
}
