package dev.usher.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.usher.internal.CookieLimits;
import dev.usher.internal.Timestamps;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.Cookie.Partition;
import dev.usher.state.Cookie.SameSite;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One cookie under the field names of any tool. It refuses what Chromium would, since one such
 * cookie makes a browser refuse all that come with it.
 */
final class CookieFields {
  /** The end of the year 9999, the latest expiry that Playwright takes. */
  static final long LAST_SECOND = 253_402_300_799L;

  private static final Pattern NO_TIME =
      Pattern.compile("(?i)(-\\d+(\\.\\d+)?|0+(\\.0+)?)(e\\+?\\d+)?|session|");
  private static final Pattern HOST = Pattern.compile("[^\\s/\\\\@?#*,;\"]+");

  private final JsonNode fields;

  CookieFields(JsonNode fields) {
    this.fields = fields;
  }

  Cookie toCookie() throws BadItem {
    String name = text("name").strip();
    String value = text("value");
    String path = text("path").isBlank() ? "/" : text("path").strip();
    Optional<String> objection = CookieLimits.objection(name, value, path);
    if (objection.isPresent()) {
      throw new BadItem(objection.get());
    }
    if (!field("value").isValueNode()) {
      throw new BadItem("it has no value");
    }
    Optional<Partition> partition = partition();
    Cookie.Builder builder =
        Cookie.builder(name, Secret.of(value.strip()), domain())
            .path(path)
            .httpOnly(flag(false, "httpOnly"))
            .secure(flag(text("url").startsWith("https:"), "secure"))
            .sameSite(sameSite());
    expiry().ifPresent(builder::expires);
    partition.ifPresent(builder::partition);
    return checked(builder.build());
  }

  private static Cookie checked(Cookie cookie) throws BadItem {
    String name = cookie.name().toLowerCase(Locale.ROOT);
    boolean hostPrefix = name.startsWith("__host-");
    if (!cookie.secure() && (hostPrefix || name.startsWith("__secure-"))) {
      throw new BadItem("browsers refuse this name unless the cookie is Secure");
    }
    if (hostPrefix && !(cookie.hostOnly() && cookie.path().equals("/"))) {
      throw new BadItem("browsers refuse this name unless the cookie is host-only with path /");
    }
    if (!cookie.secure() && cookie.partition().isPresent()) {
      throw new BadItem("browsers refuse a partitioned cookie unless it is Secure");
    }
    return cookie;
  }

  /** The domain, with a leading dot if it covers subdomains. */
  private String domain() throws BadItem {
    String given = text("domain", "host", "url").strip();
    if (given.isEmpty()) {
      throw new BadItem("it has no domain");
    }
    boolean dotted = given.startsWith(".");
    String host = given.substring(dotted ? 1 : 0).replaceFirst("/$", "");
    if (host.indexOf(':') != host.lastIndexOf(':') && !host.matches(".*[\\[/].*")) {
      host = "[" + host + "]";
    }
    String url = HOST.matcher(host).matches() ? "http://" + host : host;
    String canonical =
        Origin.parse(url).orElseThrow(() -> new BadItem("its domain is not a host name")).host();
    if (canonical.contains(":")) {
      return "[" + canonical + "]";
    }
    return flag(!dotted, "hostOnly") ? canonical : "." + canonical;
  }

  private SameSite sameSite() throws BadItem {
    return switch (text("sameSite").strip().toLowerCase(Locale.ROOT)) {
      case "strict" -> SameSite.STRICT;
      case "lax", "unspecified", "" -> SameSite.LAX;
      // Firefox says this of cookies that set no SameSite. Chromium drops None without Secure.
      case "none", "no_restriction" ->
          flag(text("url").startsWith("https:"), "secure") ? SameSite.NONE : SameSite.LAX;
      default -> throw new BadItem("its sameSite is not Strict, Lax or None");
    };
  }

  private Optional<Instant> expiry() throws BadItem {
    String given = text("expires", "expirationDate", "expiry").strip();
    if (NO_TIME.matcher(given).matches() || flag(false, "session")) {
      return Optional.empty();
    }
    return Optional.of(
        Timestamps.parse(given)
            .orElseThrow(
                () ->
                    new BadItem(
                        "its expiry is neither seconds since 1970 nor a date with a time zone")));
  }

  /** Playwright has a string and a flag beside it; extensions and CDP have an object. */
  private Optional<Partition> partition() throws BadItem {
    JsonNode key = field("partitionKey");
    CookieFields parts = new CookieFields(key);
    String site = key.isObject() ? parts.text("topLevelSite", "sourceOrigin") : key.asText("");
    if (site.isEmpty()) {
      return Optional.empty();
    }
    Origin origin =
        Origin.parse(site).orElseThrow(() -> new BadItem("its partition is not a site"));
    boolean crossSite = parts.flag(flag(true, "_crHasCrossSiteAncestor"), "hasCrossSiteAncestor");
    return Optional.of(new Partition(origin.toString(), crossSite));
  }

  private boolean flag(boolean otherwise, String name) throws BadItem {
    return switch (text(name).strip().toLowerCase(Locale.ROOT)) {
      case "" -> otherwise;
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw new BadItem("its " + name + " is neither true nor false");
    };
  }

  /** The first of these fields that is there, as text; empty if none is. */
  private String text(String... names) throws BadItem {
    for (String name : names) {
      JsonNode node = field(name);
      if (node.isContainerNode()) {
        throw new BadItem("its " + name + " is not text");
      }
      if (!node.asText().isEmpty()) {
        return node.asText();
      }
    }
    return "";
  }

  /** Ignores case, as .NET and Go write {@code HttpOnly}. A null counts as absent. */
  JsonNode field(String name) {
    return fields.properties().stream()
        .filter(field -> field.getKey().equalsIgnoreCase(name) && !field.getValue().isNull())
        .map(field -> field.getValue())
        .findFirst()
        .orElse(MissingNode.getInstance());
  }
}
