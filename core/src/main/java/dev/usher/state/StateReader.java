package dev.usher.state;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.JsonNodes;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.StateFile.Format;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** One import: detects the format, and sorts each item into the state or the omissions. */
final class StateReader {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_TOKENS = 2_000_000;
  private static final int MAX_ITEMS = 100_000;

  /** What Chromium keeps of one origin's localStorage or sessionStorage, in characters. */
  private static final int STORAGE_QUOTA = 5 << 20;

  private static final int LONGEST_LABEL = 60;
  private static final Pattern CODE_FENCE = Pattern.compile("(?m)^```\\w*+$");
  private static final Set<String> ORIGIN_KEYS =
      Set.of("origin", "localStorage", "sessionStorage", "indexedDB");
  private static final Set<String> ROOT_KEYS = Set.of("cookies", "origins", "origins_storage");

  static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_DEPTH)
                          .maxStringLength(StateFile.MAX_BYTES)
                          .build())
                  .build())
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  /** Reads one item into the state. */
  private interface Item {
    void read() throws BadItem;
  }

  private final String source;
  private final Instant now;
  private final BrowserState.Builder state = BrowserState.builder();
  private final List<Omission> leftOut = new ArrayList<>();
  private final List<Omission> malformed = new ArrayList<>();
  private final Map<Object, String> filled = new HashMap<>();
  private final Map<Object, Cookie> cookies = new LinkedHashMap<>();
  private final Map<Object, Integer> stored = new HashMap<>();
  private int items;

  StateReader(String source, Instant now) {
    this.source = source;
    this.now = now;
  }

  StateFile read(String saved) {
    if (saved.length() > StateFile.MAX_BYTES) {
      throw invalid("is larger than the limit of 32 MiB.");
    }
    String text = CODE_FENCE.matcher(saved).replaceAll("");
    if (text.isBlank()) {
      throw invalid("is empty. Export it again.");
    }
    Format format = "{[/".indexOf(text.strip().charAt(0)) >= 0 ? json(tree(text)) : lines(text);
    keepCookies();
    BrowserState result = state.build();
    if (result.isEmpty() && !malformed.isEmpty()) {
      throw invalid("has no usable item. The first fault is in " + malformed.get(0) + ".");
    }
    return new StateFile(format, result, leftOut);
  }

  /** Jackson's exception is dropped, since it quotes the text near the fault. */
  private JsonNode tree(String text) {
    try (JsonParser tokens = JSON.createParser(text)) {
      // Jackson counts them by itself only since 2.18.
      for (int count = 1; tokens.nextToken() != null; count++) {
        if (count > MAX_TOKENS) {
          throw new StreamConstraintsException("Too many tokens");
        }
      }
      return JSON.readTree(text);
    } catch (StreamConstraintsException e) {
      throw invalid("is past the limits of 200 levels of nesting and 2,000,000 JSON tokens.");
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String where =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      throw invalid("is not valid JSON" + where + ". If it was cut short, export it again.");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (NumberFormatException e) {
      throw invalid("has a number that is out of range.");
    }
  }

  private Format lines(String text) {
    if (!CookiesTxt.matches(text)) {
      throw unknownFormat();
    }
    Iterator<String> lines = text.lines().iterator();
    for (int number = 1; lines.hasNext(); number++) {
      String line = lines.next();
      String label = "line " + number;
      if (CookiesTxt.holdsCookie(line)) {
        attempt(label, () -> cookie(label, CookiesTxt.fields(line)));
      }
    }
    return Format.COOKIES_TXT;
  }

  private Format json(JsonNode root) {
    // PowerShell's ConvertTo-Json writes a list of one as the bare object.
    if (root.isArray() || (root.has("name") && root.has("value"))) {
      cookies(root);
      return Format.COOKIE_JSON;
    }
    if (ROOT_KEYS.stream().noneMatch(root::has)) {
      throw unknownFormat();
    }
    boolean bundle = root.has("origins_storage") || root.path("origins").path(0).isTextual();
    if (bundle && !root.path("version").asText("1").matches("1?(\\.0)?")) {
      throw invalid("is a share bundle of a version other than 1. Upgrade Usher.");
    }
    cookies(root.path("cookies"));
    int number = 0;
    for (JsonNode entry : list(root.path(bundle ? "origins_storage" : "origins"))) {
      attempt("origin " + ++number, () -> origin(entry));
    }
    JsonNodes.forEachProperty(
        root,
        (key, value) -> {
          // Every bundle describes the person's browser in "env", which is no part of a login.
          boolean expected = ROOT_KEYS.contains(key) || (bundle && key.equals("env"));
          if (!expected && !value.isEmpty()) {
            leftOut.add(new Omission("section " + shown(key), "it is not cookies or storage"));
          }
        });
    if (bundle) {
      return Format.SHARE_BUNDLE;
    }
    return root.has("origins") ? Format.PLAYWRIGHT : Format.COOKIE_JSON;
  }

  private void cookies(JsonNode cookies) {
    int number = 0;
    for (JsonNode fields : list(cookies)) {
      String place = "cookie " + ++number;
      attempt(place, () -> cookie(place, fields));
    }
  }

  private void cookie(String place, JsonNode node) {
    CookieFields fields = new CookieFields(node);
    // A name with "=" in it is a whole pasted cookie, whose value must not be shown.
    String name = fields.field("name").asText().split("=", 2)[0];
    String label = name.isBlank() ? place : place + " (" + shown(name) + ")";
    try {
      Cookie cookie = fields.toCookie();
      Instant expires = cookie.expires().orElse(Instant.MAX);
      if (expires.isAfter(now)) {
        fill(cookie.slot(), label);
        cookies.put(cookie.slot(), cookie);
      } else {
        leftOut.add(new Omission(label, "it expired at " + expires));
      }
    } catch (BadItem e) {
      reject(label, e);
    }
  }

  private void keepCookies() {
    for (Cookie surplus : CookieQuota.surplus(cookies.values())) {
      cookies.remove(surplus.slot());
      leftOut.add(
          new Omission(
              Objects.requireNonNull(filled.get(surplus.slot())),
              "a browser keeps no more than 180 cookies for a site"));
    }
    cookies.values().forEach(state::cookie);
  }

  private void origin(JsonNode entry) throws BadItem {
    Origin origin =
        Origin.parse(entry.path("origin").asText())
            .orElseThrow(() -> new BadItem("it is not an http or https origin"));
    storage("localStorage", origin, entry, (key, value) -> state.localStorage(origin, key, value));
    storage(
        "sessionStorage", origin, entry, (key, value) -> state.sessionStorage(origin, key, value));
    for (JsonNode database : list(entry.path("indexedDB"))) {
      String label =
          "IndexedDB database " + shown(database.path("name").asText()) + " of " + origin;
      attempt(
          label,
          () -> {
            IndexedDatabase read = database(database);
            fill(List.of("indexedDB", origin, read.name()), label);
            state.indexedDb(origin, read);
          });
    }
    JsonNodes.forEachProperty(
        entry,
        (key, value) -> {
          if (!ORIGIN_KEYS.contains(key) && !value.isEmpty()) {
            leftOut.add(new Omission(shown(key) + " of " + origin, "Usher cannot restore it"));
          }
        });
  }

  /** Takes a list of names and values, or the map that {@code JSON.stringify} makes of storage. */
  private void storage(String kind, Origin origin, JsonNode entry, BiConsumer<String, Secret> to) {
    BiConsumer<JsonNode, JsonNode> item =
        (name, value) -> {
          String label = kind + " item " + shown(name.asText()) + " of " + origin;
          attempt(
              label,
              () -> {
                if (!name.isValueNode()
                    || name.isNull()
                    || value.isMissingNode()
                    || value.isNull()) {
                  throw new BadItem("it needs a name and a value");
                }
                String text = value.isTextual() ? value.asText() : value.toString();
                int size =
                    stored.getOrDefault(List.of(kind, origin), 0)
                        + name.asText().length()
                        + text.length();
                if (size > STORAGE_QUOTA) {
                  leftOut.add(
                      new Omission(label, "a browser keeps no more than 5 MiB for an origin"));
                  return;
                }
                stored.put(List.of(kind, origin), size);
                fill(List.of(kind, origin, name.asText()), label);
                to.accept(name.asText(), Secret.of(text));
              });
        };
    JsonNode all = entry.path(kind);
    if (all.isObject() && !(all.size() == 2 && all.has("name") && all.has("value"))) {
      JsonNodes.forEachProperty(
          all, (key, value) -> item.accept(JSON.getNodeFactory().textNode(key), value));
    } else {
      list(all).forEach(pair -> item.accept(pair.path("name"), pair.path("value")));
    }
  }

  private static IndexedDatabase database(JsonNode node) throws BadItem {
    JsonNode stores = node.path("stores");
    long version = node.path("version").asLong();
    if (!node.path("name").isTextual() || version < 1 || !stores.isArray()) {
      throw new BadItem("it needs a name, a version of 1 or more, and a list of stores");
    }
    for (JsonNode store : stores) {
      if (!store.path("name").isTextual() || !store.path("records").isArray()) {
        throw new BadItem("each of its stores needs a name and a list of records");
      }
    }
    return new IndexedDatabase(node.path("name").asText(), version, Secret.of(stores.toString()));
  }

  private static Iterable<JsonNode> list(JsonNode node) {
    if (node.isMissingNode() || node.isNull()) {
      return List.of();
    }
    return node.isArray() ? node : List.of(node);
  }

  private void attempt(String label, Item item) {
    if (++items > MAX_ITEMS) {
      throw invalid("has more than the limit of 100,000 items.");
    }
    try {
      item.read();
    } catch (BadItem e) {
      reject(label, e);
    }
  }

  private void reject(String label, BadItem fault) {
    Omission omission = new Omission(label, String.valueOf(fault.getMessage()));
    leftOut.add(omission);
    malformed.add(omission);
  }

  private void fill(Object slot, String label) {
    String earlier = filled.put(slot, label);
    if (earlier != null) {
      leftOut.add(new Omission(earlier, "a later one of the same name replaces it"));
    }
  }

  /** A name from the file, made fit for one line of a terminal. */
  private static String shown(String name) {
    String start = name.length() > LONGEST_LABEL ? name.substring(0, LONGEST_LABEL) + "..." : name;
    return start.isEmpty() ? "with no name" : start.replaceAll("\\p{C}", "?");
  }

  private UsherException unknownFormat() {
    return invalid(
        "is not Playwright storage state, a share bundle, a JSON list of cookies or a cookies.txt."
            + " Export it again in one of these formats.");
  }

  private UsherException invalid(String problem) {
    return new UsherException(ErrorCode.INVALID_STATE_FILE, source + " " + problem);
  }
}
