package dev.usher.acceptance.factors;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.usher.testing.TestSite;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An app whose logins need something from outside the page. It counts what it sent and was sent.
 */
final class MailingApp implements AutoCloseable {
  enum Shape {
    PASSWORD_THEN_CODE,
    /** With a box for each digit, and no button. */
    CODE_ALONE,
    /** The link's page wants a press. */
    LINK_ALONE,
    /** A second button under the password. */
    LINK_BESIDE_PASSWORD,
    /** A button that only shows the other form. */
    LINK_BEHIND_A_SWITCH,
    PASSWORD_THEN_LINK,
    PASSWORD_THEN_PUSH
  }

  static final String PASSWORD = "Correct-Horse-9";

  private static final String NAME = "<label>Email <input name=user type=email></label>";
  private static final String SECRET =
      "<label>Password <input name=password type=password></label>";

  final TestSite site = new TestSite();
  final List<String> issued = new CopyOnWriteArrayList<>();
  final List<String> tried = new CopyOnWriteArrayList<>();
  final AtomicInteger passwords = new AtomicInteger();
  volatile boolean approved;

  private final Shape shape;
  private final BiConsumer<String, String> post;
  private final String session = UUID.randomUUID().toString();

  /**
   * @param post is given an address and a message's HTML
   */
  MailingApp(Shape shape, BiConsumer<String, String> post) {
    this.shape = shape;
    this.post = post;
    site.on("/", this::home);
    site.on("/login", this::begin);
    site.on("/code", exchange -> finish(exchange, body(exchange).replaceAll("&?code\\d?=", "")));
    site.on(
        "/approved", exchange -> TestSite.reply(exchange, approved ? 200 : 202, "text/plain", "."));
    site.on("/pushed", exchange -> finish(exchange, approved ? issued.get(0) : ""));
    site.on(
        "/link",
        exchange -> {
          if (shape == Shape.LINK_ALONE && exchange.getRequestMethod().equals("GET")) {
            page(
                exchange,
                "<h1>Almost there</h1><form method=post><button>Continue</button></form>");
          } else {
            finish(exchange, exchange.getRequestURI().getQuery().replace("t=", ""));
          }
        });
  }

  private void home(HttpExchange exchange) throws IOException {
    if (String.valueOf(exchange.getRequestHeaders().getFirst("Cookie")).contains(session)) {
      page(exchange, "<h1>Your orders</h1><a href=/logout>Log out</a>");
      return;
    }
    String fields =
        switch (shape) {
          case CODE_ALONE -> NAME + "<button>Continue</button>";
          case LINK_ALONE -> NAME + "<button>Send me a link</button>";
          case LINK_BESIDE_PASSWORD ->
              NAME + SECRET + "<button>Sign in</button><button>Email me a link</button>";
          case LINK_BEHIND_A_SWITCH ->
              NAME
                  + SECRET
                  + "<button>Sign in</button><button type=button onclick=\"form.innerHTML = '"
                  + NAME
                  + "<button>Send link</button>'\">Use a magic link</button>";
          default -> NAME + SECRET + "<button>Sign in</button>";
        };
    page(exchange, "<h1>Sign in</h1><form method=post action=/login>" + fields + "</form>");
  }

  private void begin(HttpExchange exchange) throws IOException {
    String form = URLDecoder.decode(body(exchange), UTF_8);
    String address = form.replaceFirst("(?s).*user=([^&]*).*", "$1");
    if (shape.name().startsWith("PASSWORD")) {
      passwords.incrementAndGet();
      if (!form.contains("password=" + PASSWORD)) {
        TestSite.reply(exchange, 401, "text/html", "<p class=error>Wrong password");
        return;
      }
    }
    boolean byLink = shape.name().contains("LINK");
    String proof =
        byLink
            ? UUID.randomUUID().toString()
            : String.valueOf(ThreadLocalRandom.current().nextInt(100_000, 1_000_000));
    issued.add(proof);
    if (shape == Shape.PASSWORD_THEN_PUSH) {
      page(
          exchange,
          """
          <h1>Approve sign in request from &lt;b&gt;Shop</h1><p>Open your app, and enter the number shown.<p>47
          <script>setInterval(async () => (await fetch('/approved')).status == 200 && location.replace('/pushed'), 500)</script>""");
    } else if (byLink) {
      post.accept(
          address,
          "<a href='%s'>Shop</a><p><a href='%s'>Open the shop</a>"
              .formatted(site.url("/"), site.url("/link?t=" + proof)));
      page(exchange, "<h1>Check your email</h1><p>We have sent you a link.");
    } else {
      post.accept(
          address, "<p>Ihr Bestätigungscode:<h1>" + proof + "</h1><p>© 2026 Shop, 10115 Berlin");
      page(exchange, codePage(""));
    }
  }

  private String codePage(String error) {
    String box =
        "<input name=code%d maxlength=1 size=1 oninput='nextElementSibling ? nextElementSibling.focus() : form.submit()'>";
    String fields =
        shape == Shape.CODE_ALONE
            ? IntStream.range(0, 6).mapToObj(box::formatted).collect(Collectors.joining())
            : "<label>Verification code <input name=code></label><button>Verify</button>";
    return "<h1>Verify it is you</h1>%s<p>We sent a code to a***@<b>example.test</b>.<form method=post action=/code>%s</form>"
        .formatted(error, fields);
  }

  private void finish(HttpExchange exchange, String proof) throws IOException {
    tried.add(proof);
    if (proof.equals(issued.get(issued.size() - 1))) {
      exchange.getResponseHeaders().add("Set-Cookie", "sid=" + session + "; Path=/");
      exchange.getResponseHeaders().add("Location", "/");
      TestSite.reply(exchange, 303, "text/html", "");
    } else {
      page(exchange, codePage("<p class=error>Invalid code."));
    }
  }

  private static String body(HttpExchange exchange) throws IOException {
    return new String(exchange.getRequestBody().readAllBytes(), UTF_8);
  }

  private static void page(HttpExchange exchange, String html) throws IOException {
    TestSite.reply(exchange, 200, "text/html; charset=utf-8", "<!doctype html>" + html);
  }

  @Override
  public void close() {
    site.close();
  }
}
