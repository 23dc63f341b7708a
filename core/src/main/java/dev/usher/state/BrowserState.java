package dev.usher.state;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cookies, and by origin, storage and request headers. A login, an imported file and a capture all
 * yield one of these, and it is the only thing that is ever put into a browser.
 *
 * <p>Immutable. {@link #toString()} shows no value.
 */
public final class BrowserState {
  private static final BrowserState EMPTY = builder().build();

  private final Map<List<@Nullable Object>, Cookie> cookies;
  private final Map<Origin, Map<String, Secret>> localStorage;
  private final Map<Origin, Map<String, Secret>> sessionStorage;
  private final Map<Origin, Map<String, IndexedDatabase>> indexedDb;
  private final Map<Origin, Map<String, Secret>> headers;

  private BrowserState(Builder from) {
    cookies = new LinkedHashMap<>(from.cookies);
    localStorage = frozen(from.localStorage);
    sessionStorage = frozen(from.sessionStorage);
    indexedDb = frozen(from.indexedDb);
    headers = frozen(from.headers);
  }

  private static <V> Map<Origin, Map<String, V>> frozen(Map<Origin, Map<String, V>> source) {
    Map<Origin, Map<String, V>> copy = new LinkedHashMap<>();
    source.forEach(
        (origin, items) ->
            copy.put(origin, Collections.unmodifiableMap(new LinkedHashMap<>(items))));
    return copy;
  }

  /** The state that holds nothing. */
  public static BrowserState empty() {
    return EMPTY;
  }

  /** Starts an empty state. */
  public static Builder builder() {
    return new Builder();
  }

  /** Every cookie. */
  public List<Cookie> cookies() {
    return List.copyOf(cookies.values());
  }

  /** The origins that have storage or headers. Cookies have domains, so they add none. */
  public Set<Origin> origins() {
    Set<Origin> all = new LinkedHashSet<>();
    Stream.of(localStorage, sessionStorage, indexedDb, headers)
        .forEach(kind -> all.addAll(kind.keySet()));
    return Collections.unmodifiableSet(all);
  }

  /** The origin's localStorage items. */
  public Map<String, Secret> localStorage(Origin origin) {
    return localStorage.getOrDefault(origin, Map.of());
  }

  /** The origin's sessionStorage items. */
  public Map<String, Secret> sessionStorage(Origin origin) {
    return sessionStorage.getOrDefault(origin, Map.of());
  }

  /** The origin's IndexedDB databases. */
  public List<IndexedDatabase> indexedDb(Origin origin) {
    return List.copyOf(indexedDb.getOrDefault(origin, Map.of()).values());
  }

  /** The headers that go with each request to the origin. */
  public Map<String, Secret> headers(Origin origin) {
    return headers.getOrDefault(origin, Map.of());
  }

  /** Whether it holds nothing. */
  public boolean isEmpty() {
    return cookies.isEmpty() && origins().isEmpty();
  }

  /** Just these origins' storage and headers, and the cookies that cover their hosts. */
  public BrowserState only(Collection<Origin> wanted) {
    Builder kept = builder();
    cookies().stream().filter(c -> wanted.stream().anyMatch(c::covers)).forEach(kept::cookie);
    origins().stream().filter(wanted::contains).forEach(origin -> kept.addOrigin(this, origin));
    return kept.build();
  }

  private List<Object> fields() {
    return List.of(cookies, localStorage, sessionStorage, indexedDb, headers);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BrowserState that && fields().equals(that.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public String toString() {
    return "BrowserState[cookies=" + cookies.size() + ", origins=" + origins() + "]";
  }

  /** Collects state. A later item replaces an earlier one of the same name and place. */
  public static final class Builder {
    private final Map<List<@Nullable Object>, Cookie> cookies = new LinkedHashMap<>();
    private final Map<Origin, Map<String, Secret>> localStorage = new LinkedHashMap<>();
    private final Map<Origin, Map<String, Secret>> sessionStorage = new LinkedHashMap<>();
    private final Map<Origin, Map<String, IndexedDatabase>> indexedDb = new LinkedHashMap<>();
    private final Map<Origin, Map<String, Secret>> headers = new LinkedHashMap<>();

    private Builder() {}

    /** Adds a cookie. */
    public Builder cookie(Cookie cookie) {
      cookies.put(cookie.slot(), cookie);
      return this;
    }

    /** Adds a localStorage item. */
    public Builder localStorage(Origin origin, String key, Secret value) {
      return put(localStorage, origin, key, value);
    }

    /** Adds a sessionStorage item. */
    public Builder sessionStorage(Origin origin, String key, Secret value) {
      return put(sessionStorage, origin, key, value);
    }

    /** Adds an IndexedDB database. */
    public Builder indexedDb(Origin origin, IndexedDatabase database) {
      return put(indexedDb, origin, database.name(), database);
    }

    /** Adds a header for requests to exactly this origin. */
    public Builder header(Origin origin, String name, Secret value) {
      return put(headers, origin, name, value);
    }

    /** Adds everything in another state. */
    public Builder add(BrowserState other) {
      other.cookies().forEach(this::cookie);
      other.origins().forEach(origin -> addOrigin(other, origin));
      return this;
    }

    private void addOrigin(BrowserState other, Origin origin) {
      other.localStorage(origin).forEach((key, value) -> localStorage(origin, key, value));
      other.sessionStorage(origin).forEach((key, value) -> sessionStorage(origin, key, value));
      other.indexedDb(origin).forEach(database -> indexedDb(origin, database));
      other.headers(origin).forEach((name, value) -> header(origin, name, value));
    }

    private <V> Builder put(Map<Origin, Map<String, V>> kind, Origin origin, String key, V value) {
      kind.computeIfAbsent(origin, unused -> new LinkedHashMap<>()).put(key, value);
      return this;
    }

    /** The state. */
    public BrowserState build() {
      return new BrowserState(this);
    }
  }
}
