package dev.usher.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.regex.Pattern;

/** The lines of a Netscape cookie file: domain, subdomains, path, secure, expiry, name, value. */
final class CookiesTxt {
  private static final String HTTP_ONLY = "#HttpOnly_";
  private static final int FIELDS = 7;
  private static final Pattern SIGN =
      Pattern.compile(
          "(?im)^# *+(?:Netscape )?HTTP Cookie File"
              + "|^[ \\t]*+\\S++[ \\t]++(?:TRUE|FALSE)[ \\t]++/");

  private CookiesTxt() {}

  static boolean matches(String text) {
    return SIGN.matcher(text).find();
  }

  static boolean holdsCookie(String line) {
    String start = line.stripLeading();
    return !start.isEmpty() && (!start.startsWith("#") || start.startsWith(HTTP_ONLY));
  }

  static JsonNode fields(String line) throws BadItem {
    String rest = line.stripLeading();
    boolean httpOnly = rest.startsWith(HTTP_ONLY);
    rest = rest.substring(httpOnly ? HTTP_ONLY.length() : 0);
    // Pasting through a terminal or a chat turns tabs into spaces.
    String[] parts = rest.split(rest.contains("\t") ? "\t" : " +", FIELDS);
    if (parts.length < FIELDS - 1) {
      throw new BadItem("it has " + parts.length + " of the 7 tab-separated fields");
    }
    return JsonNodeFactory.instance
        .objectNode()
        .put("domain", parts[0])
        .put("hostOnly", !truth(parts[1]))
        .put("path", parts[2])
        .put("secure", truth(parts[3]))
        .put("expires", parts[4])
        .put("name", parts[5])
        .put("value", parts.length == FIELDS ? parts[6].strip() : "")
        .put("httpOnly", httpOnly);
  }

  private static boolean truth(String field) throws BadItem {
    if (!field.strip().matches("(?i)TRUE|FALSE")) {
      throw new BadItem("its second and fourth fields must be TRUE or FALSE");
    }
    return Boolean.parseBoolean(field.strip());
  }
}
