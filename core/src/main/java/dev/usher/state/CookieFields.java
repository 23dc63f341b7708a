package dev.usher.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.Cookie.Partition;
import dev.usher.state.Cookie.SameSite;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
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

  private static final int MAX_COOKIE_BYTES = 4096;
  private static final int MAX_PATH_BYTES = 1024;
  private static final Pattern FORBIDDEN = Pattern.compile("[;\\p{Cntrl}]");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE]\\+?\\d+)?");
  private static final Pattern HOST = Pattern.compile("[^\\s/\\\\@?#*,;\"]+");

  private final JsonNode fields;

  CookieFields(JsonNode fields) {
    this.fields = fields;
  }

  Cookie toCookie() throws BadItem {
    String name = text("name").strip();
    String value = text("value");
    if (name.isEmpty()) {
      throw new BadItem("it has no name");
    }
    if (!field("value").isValueNode()) {
      throw new BadItem("it has no value");
    }
    if (name.contains("=") || FORBIDDEN.matcher(name + value).find()) {
      throw new BadItem("its name or value has a character that cookies cannot hold");
    }
    if ((name + value).getBytes(UTF_8).length > MAX_COOKIE_BYTES) {
      throw new BadItem("it is longer than the 4096 bytes that browsers keep");
    }
    Optional<Partition> partition = partition();
    Cookie.Builder builder =
        Cookie.builder(name, Secret.of(value.strip()), domain())
            .path(path())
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

  private String path() throws BadItem {
    String path = text("path").strip();
    if (path.isEmpty()) {
      return "/";
    }
    if (!path.startsWith("/")
        || FORBIDDEN.matcher(path).find()
        || path.getBytes(UTF_8).length > MAX_PATH_BYTES) {
      throw new BadItem("its path is not a URL path");
    }
    return path;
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
    if (given.isEmpty() || given.equalsIgnoreCase("session") || flag(false, "session")) {
      return Optional.empty();
    }
    if (!NUMBER.matcher(given).matches()) {
      return Optional.of(date(given));
    }
    double number = Double.parseDouble(given);
    if (number <= 0) {
      return Optional.empty();
    }
    // As seconds these would be past the year 30,000; as milliseconds they are 2001 to 2286.
    boolean millis = number >= 1e12 && number < 1e13;
    long seconds = (long) (millis ? number / 1000 : number);
    return Optional.of(Instant.ofEpochSecond(Math.min(seconds, LAST_SECOND)));
  }

  private static Instant date(String text) throws BadItem {
    DateTimeFormatter format =
        text.endsWith("GMT")
            ? DateTimeFormatter.RFC_1123_DATE_TIME
            : DateTimeFormatter.ISO_OFFSET_DATE_TIME;
    try {
      return Instant.ofEpochSecond(OffsetDateTime.parse(text, format).toEpochSecond());
    } catch (DateTimeParseException e) {
      throw new BadItem("its expiry is neither seconds since 1970 nor a date with a time zone");
    }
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
