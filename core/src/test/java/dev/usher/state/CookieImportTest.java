package dev.usher.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.state.Cookie.Partition;
import dev.usher.state.Cookie.SameSite;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each cookie attribute is read as the tool that wrote it meant it. */
class CookieImportTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "sameSite": "unspecified"                    | LAX
          "sameSite": null                             | LAX
          "sameSite": "lax"                            | LAX
          "SameSite": "STRICT"                         | STRICT
          "sameSite": "no_restriction", "secure": true | NONE
          "sameSite": "None", "secure": "TRUE"         | NONE
          "sameSite": "no_restriction"                 | LAX
          """)
  void sameSite(String fields, SameSite expected) {
    assertThat(cookieWith(fields).sameSite()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "expires": 0                                  |
          "expires": "0E+00"                            |
          "expires": -1                                 |
          "expires": null                               |
          "expires": "Session"                          |
          "expirationDate": 4102444800, "session": true |
          "expires": 4102444800.999                     | 2100-01-01T00:00:00Z
          "expiry": "4102444800"                        | 2100-01-01T00:00:00Z
          "expires": 4.1024448e9                        | 2100-01-01T00:00:00Z
          "expires": 4102444800000                      | 2100-01-01T00:00:00Z
          "expires": "2100-01-01T01:00:00+01:00"        | 2100-01-01T00:00:00Z
          "expires": "Fri, 01 Jan 2100 00:00:00 GMT"    | 2100-01-01T00:00:00Z
          "expires": 4102444800000000                   | 2100-01-01T00:00:00Z
          "expires": 15746918400000000                  | 2100-01-01T00:00:00Z
          "expires": "/Date(4102444800000)/"            | 2100-01-01T00:00:00Z
          "expires": "2100-01-01 01:00:00 +0100 CET"    | 2100-01-01T00:00:00Z
          "expires": "Fri, 01-Jan-2100 00:00:00 GMT"    | 2100-01-01T00:00:00Z
          "expires": 9223372036854775807                | 9999-12-31T23:59:59Z
          """)
  void expiry(String fields, Instant expected) {
    assertThat(cookieWith(fields).expires().orElse(null)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "domain": "Shop.TEST"                         | shop.test           | true
          "domain": ".shop.test"                        | shop.test           | false
          "domain": "shop.test", "hostOnly": false      | shop.test           | false
          "domain": "localhost:3000"                    | localhost           | true
          "domain": "bücher.test"                       | xn--bcher-kva.test  | true
          "domain": "::1"                               | [::1]               | true
          "domain": null, "url": "https://shop.test/a"  | shop.test           | true
          """)
  void domain(String fields, String domain, boolean hostOnly) {
    assertThat(cookieWith(fields))
        .returns(domain, Cookie::domain)
        .returns(hostOnly, Cookie::hostOnly);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "partitionKey": "https://top.test"                                                  | true
          "partitionKey": "https://top.test", "_crHasCrossSiteAncestor": false                | false
          "partitionKey": {"topLevelSite": "https://top.test", "hasCrossSiteAncestor": false} | false
          """)
  void partition(String fields, boolean crossSite) {
    assertThat(cookieWith(fields + ", \"secure\": true").partition())
        .contains(new Partition("https://top.test", crossSite));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "domain": ""                                          | it has no domain
          "domain": "two words"                                 | not a host name
          "value": null                                         | it has no value
          "value": "a;b"                                        | cookies cannot hold
          "value": {"a": 1}                                     | its value is not text
          "path": "app"                                         | not a URL path
          "secure": "perhaps"                                   | neither true nor false
          "sameSite": "sometimes"                               | not Strict, Lax or None
          "expires": "01/02/2100"                               | its expiry is neither
          "name": "__Secure-a"                                  | unless the cookie is Secure
          "name": "__Host-a", "secure": true, "hostOnly": false | host-only with path /
          "partitionKey": "https://top.test"                    | unless it is Secure
          """)
  void badCookieIsNamedAndTheRestImport(String fields, String reason) {
    StateFile file = StateFile.parse("[" + json(fields) + "," + json("\"name\": \"good\"") + "]");

    assertThat(file.state().cookies()).map(Cookie::name).containsExactly("good");
    assertThat(file.leftOut()).singleElement().asString().startsWith("cookie 1 (").contains(reason);
  }

  private static Cookie cookieWith(String fields) {
    return StateFile.parse(json(fields)).state().cookies().get(0);
  }

  /** A later field replaces an earlier one of the same name. */
  private static String json(String fields) {
    return "{\"name\": \"a\", \"value\": \"b\", \"domain\": \"shop.test\", " + fields + "}";
  }
}
