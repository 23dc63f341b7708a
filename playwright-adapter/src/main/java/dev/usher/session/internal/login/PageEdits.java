package dev.usher.session.internal.login;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.usher.internal.Resources;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.internal.context.ContextCookies;
import dev.usher.session.internal.context.ContextCookies.Place;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.StorageKey;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.internal.StateCookies;
import dev.usher.state.internal.StateSecrets;
import dev.usher.token.internal.PageChange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What pages have made of the values that a login put in their context. Not thread-safe. */
final class PageEdits {
  private static final String READ_RECORDS =
      Resources.text(PageEdits.class, "read-records.page.js");
  private static final String READ_ITEM =
      Resources.text(PageEdits.class, "read-local-storage.page.js");
  private static final long BUSY_PAGE_SECONDS = 4;

  /** A page that is busy for this long has had the time to report an earlier write. */
  private static final long REPORT_SECONDS = 1;

  /** By slot or cookie, the value that a page has put in place of ours; a removal is empty. */
  private final Map<StorageKey, Optional<Secret>> storage = new HashMap<>();

  private final Map<Place, Optional<Cookie>> cookies = new HashMap<>();

  /** By slot, what a page has written that only adds to our value, or spells it another way. */
  private final Map<StorageKey, Secret> extended = new HashMap<>();

  /** By slot, the last value that the browser is known to have held. */
  private final Map<StorageKey, Secret> seen;

  /** The families of our cookies of which the browser still has a chunk, or the whole. */
  private Set<String> living;

  private BrowserState given;
  private Map<StorageKey, Secret> givenStorage;

  /** The report of a write of ours can arrive after the next renewal has begun. */
  private Map<StorageKey, Secret> earlierStorage = Map.of();

  PageEdits(BrowserState given) {
    this.given = given;
    givenStorage = StorageKey.allOf(given);
    living = familiesOf(given.cookies());
    seen = new HashMap<>(givenStorage);
  }

  /** Compares with another state from now on. What the page has made its own stays so. */
  void rebase(BrowserState next) {
    earlierStorage = givenStorage;
    given = next;
    givenStorage = StorageKey.allOf(next);
  }

  /** Compares with what the page has made of the login from now on. */
  void accept(PageChange change) {
    List<Cookie> kept = new ArrayList<>(given.cookies());
    kept.removeAll(change.removed());
    rebase(
        BrowserState.builder()
            .add(StateCookies.replace(given, kept))
            .add(change.replaced())
            .build());
  }

  /** The browser has been given these in the place of cookies that it had. */
  void replace(Collection<Cookie> reissued) {
    BrowserState.Builder next = BrowserState.builder().add(given);
    reissued.forEach(next::cookie);
    given = next.build();
  }

  private static Set<String> familiesOf(Collection<Cookie> cookies) {
    return cookies.stream().map(StateCookies::family).collect(Collectors.toSet());
  }

  /** Our cookies that the server has done without, as it cut a long one into other chunks. */
  List<Cookie> droppedChunks() {
    return ContextCookies.byPlace(given.cookies()).entrySet().stream()
        .filter(
            ours -> removed(ours.getKey()) && living.contains(StateCookies.family(ours.getValue())))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** Our chunks that a renewed login does without, unless the page has made them its own. */
  List<Cookie> chunksMissingFrom(BrowserState next) {
    Map<Place, Cookie> ours = ContextCookies.byPlace(given.cookies());
    ours.keySet().removeAll(ContextCookies.byPlace(next.cookies()).keySet());
    ours.values().removeIf(this::touched);
    Set<String> families = familiesOf(next.cookies());
    return ours.values().stream()
        .filter(chunk -> families.contains(StateCookies.family(chunk)))
        .toList();
  }

  /**
   * Catches up with the browser's reports. A page is asked only for IndexedDB, which reports no
   * values.
   */
  void read(SessionContext context, boolean databases) {
    context.storageWatch().drain().forEach(this::note);
    if (databases) {
      givenStorage.forEach((slot, value) -> readDatabase(context, slot, value));
    }
    if (!given.cookies().isEmpty()) {
      Map<Place, Cookie> jar = ContextCookies.byPlace(context.cookies().read().cookies());
      Map<Place, Cookie> ours = ContextCookies.byPlace(given.cookies());
      ours.forEach((place, cookie) -> note(place, cookie, jar.get(place)));
      Set<String> families = familiesOf(ours.values());
      cookies.keySet().retainAll(ours.keySet());
      jar.values().removeIf(cookie -> !families.contains(StateCookies.family(cookie)));
      living = familiesOf(jar.values());
      jar.keySet().removeAll(ours.keySet());
      jar.forEach((place, chunk) -> cookies.put(place, Optional.of(chunk)));
    }
  }

  /**
   * As {@link #read}, and asks the open tabs too: a write to localStorage is reported by way of
   * another process, so the call that made it can return first.
   */
  void readClosely(SessionContext context, boolean databases) {
    read(context, databases);
    List<Map.Entry<StorageKey, Optional<Secret>>> answers =
        givenStorage.keySet().stream()
            .filter(slot -> slot.kind() == StorageKey.Kind.LOCAL)
            .flatMap(slot -> context.frames().on(slot.origin()).stream().map(tab -> ask(tab, slot)))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();
    Map<StorageKey, Secret> before = Map.copyOf(seen);
    for (Map.Entry<StorageKey, Optional<Secret>> answer : answers) {
      StorageKey slot = answer.getKey();
      // A tab may lag behind another, or still hold a value of ours that a renewal did not reach.
      answer
          .getValue()
          .filter(value -> !value.equals(before.get(slot)) && !isOurs(slot, value))
          .ifPresent(value -> note(slot, Optional.of(value)));
    }
  }

  private static CompletableFuture<Map.Entry<StorageKey, Optional<Secret>>> ask(
      FrameHandle tab, StorageKey slot) {
    JsonObject order = Json.object("origin", slot.origin().toString(), "name", slot.name());
    return tab.page()
        .cdp()
        .thenCompose(cdp -> cdp.evaluate(READ_ITEM, order))
        .handle((answer, gone) -> Optional.ofNullable(answer).filter(JsonElement::isJsonObject))
        .completeOnTimeout(Optional.empty(), REPORT_SECONDS, SECONDS)
        .thenApply(
            answer ->
                Map.entry(
                    slot,
                    answer
                        .map(item -> item.getAsJsonObject().get("value"))
                        .map(value -> Secret.of(value.getAsString()))));
  }

  /** Whether the page has logged out: none of the login's credentials is left. */
  boolean credentialsGone() {
    List<Boolean> all = new ArrayList<>();
    List<Boolean> credentials = new ArrayList<>();
    givenStorage.forEach(
        (slot, value) -> {
          boolean gone = Optional.empty().equals(storage.get(slot));
          (isCredential(slot.name(), value) ? credentials : all).add(gone);
        });
    ContextCookies.byPlace(given.cookies())
        .forEach(
            (place, cookie) -> {
              boolean gone = removed(place) && !living.contains(StateCookies.family(cookie));
              (isCredential(cookie.name(), cookie.value()) ? credentials : all).add(gone);
            });
    List<Boolean> deciding = credentials.isEmpty() ? all : credentials;
    return !deciding.isEmpty() && !deciding.contains(false);
  }

  /** Whether a reading of the browser lacks every credential that the login put in storage. */
  boolean storedCredentialsGoneFrom(BrowserState read) {
    List<StorageKey> credentials =
        givenStorage.entrySet().stream()
            .filter(item -> isCredential(item.getKey().name(), item.getValue()))
            .map(Map.Entry::getKey)
            .toList();
    return !credentials.isEmpty()
        && Collections.disjoint(credentials, StorageKey.allOf(read).keySet());
  }

  /** What the browser holds of the login, as far as is known. */
  BrowserState given() {
    return given;
  }

  /** The values that the page has put in place of the given ones. Removals are not among them. */
  BrowserState replacements() {
    BrowserState.Builder now = BrowserState.builder();
    storage.forEach(
        (slot, value) ->
            value
                .filter(theirs -> !theirs.equals(givenStorage.get(slot)))
                .ifPresent(theirs -> slot.addTo(now, theirs)));
    cookies.values().stream()
        .flatMap(Optional::stream)
        .filter(theirs -> !given.cookies().contains(theirs))
        .forEach(now::cookie);
    return now.build();
  }

  /**
   * Fits a renewal to the items that the page has added to, so that it loses none of its fields.
   *
   * @param old the given values, which become those that the page holds
   * @param changed the values to write, which gain the page's fields
   */
  void keepAdditions(Map<StorageKey, Secret> old, Map<StorageKey, Secret> changed) {
    extended.forEach(
        (slot, theirs) -> {
          Secret before = old.get(slot);
          Secret next = changed.get(slot);
          if (before != null && next != null) {
            old.put(slot, theirs);
            changed.put(slot, JsonItem.carryOver(theirs, before, next));
          }
        });
    // Until a tab reports otherwise, the page is taken to hold what is about to be written.
    extended.replaceAll(changed::getOrDefault);
  }

  boolean touched(StorageKey slot) {
    return storage.containsKey(slot);
  }

  /** Whether the page has changed this cookie, or another chunk of it. */
  boolean touched(Cookie cookie) {
    Map<Place, Cookie> ours = ContextCookies.byPlace(given.cookies());
    return cookies.keySet().stream()
        .flatMap(
            place ->
                cookies
                    .getOrDefault(place, Optional.empty())
                    .or(() -> Optional.ofNullable(ours.get(place)))
                    .stream())
        .anyMatch(theirs -> StateCookies.family(theirs).equals(StateCookies.family(cookie)));
  }

  boolean removed(Place place) {
    return Optional.empty().equals(cookies.get(place));
  }

  private void note(StorageKey slot, Optional<Secret> value) {
    value.ifPresent(present -> seen.put(slot, present));
    boolean ours = value.filter(present -> isOurs(slot, present)).isPresent();
    Optional<Secret> addedTo = value.filter(theirs -> !ours && keepsOurs(slot, theirs));
    extended.remove(slot);
    if (storage.containsKey(slot) || (!ours && addedTo.isEmpty())) {
      storage.put(slot, value);
    } else {
      addedTo.ifPresent(theirs -> extended.put(slot, theirs));
    }
  }

  private boolean isOurs(StorageKey slot, Secret value) {
    return value.equals(givenStorage.get(slot)) || value.equals(earlierStorage.get(slot));
  }

  private boolean keepsOurs(StorageKey slot, Secret theirs) {
    return slot.kind() != StorageKey.Kind.DATABASE
        && (JsonItem.keeps(theirs, givenStorage.get(slot))
            || JsonItem.keeps(theirs, earlierStorage.get(slot)));
  }

  private void note(Place place, Cookie ours, @Nullable Cookie now) {
    if (now == null || !now.value().equals(ours.value())) {
      cookies.put(place, Optional.ofNullable(now));
    } else {
      cookies.computeIfPresent(place, (same, before) -> Optional.of(ours));
    }
  }

  private void readDatabase(SessionContext context, StorageKey slot, Secret ours) {
    List<FrameHandle> tabs = context.frames().on(slot.origin());
    if (slot.kind() != StorageKey.Kind.DATABASE || tabs.isEmpty()) {
      return;
    }
    JsonObject order =
        Json.object(
            "origin", slot.origin().toString(), "name", slot.name(), "database", ours.reveal());
    JsonObject answer =
        context
            .frames()
            .evaluate(tabs.get(0), READ_RECORDS, order)
            .completeOnTimeout(Optional.empty(), BUSY_PAGE_SECONDS, SECONDS)
            .join()
            .map(JsonElement::getAsJsonObject)
            .orElseGet(JsonObject::new);
    if (answer.has("gone")) {
      note(slot, Optional.empty());
    } else if (answer.has("stores")) {
      JsonObject database = JsonParser.parseString(ours.reveal()).getAsJsonObject();
      database.add("stores", JsonParser.parseString(answer.get("stores").getAsString()));
      note(slot, Optional.of(Secret.of(database.toString())));
    }
  }

  private static boolean isCredential(String name, Secret value) {
    Redactor probe = new Redactor();
    StateSecrets.add(probe, name, value);
    return probe.isKnown(value.reveal()) || !probe.known(value.reveal()).equals(value.reveal());
  }
}
