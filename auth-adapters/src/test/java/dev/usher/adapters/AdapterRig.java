package dev.usher.adapters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.Headers;
import dev.usher.UsherException;
import dev.usher.store.Store;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.FlowObserver;
import dev.usher.token.internal.Logins;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** An adapter file, a server with canned answers that records what it is sent, and a manager. */
final class AdapterRig implements AutoCloseable {
  static final String PASSWORD = "p\"a&s=s ${token}+%41/?#\\ \u00e9\ud83d\ude00";

  /** The start of a file whose env is the rig's server. */
  static final String HEAD =
      """
      version: 1
      name: shop
      envs:
        local: { app: "${os.SITE}" }
      users:
        alice: { password: "env:PASSWORD" }
      """;

  record Received(String method, URI uri, Headers headers, String body) {
    Map<String, String> form() {
      return decode(body);
    }

    Map<String, String> query() {
      return decode(uri.getRawQuery());
    }
  }

  final TestSite site = new TestSite();
  final List<Received> received = new CopyOnWriteArrayList<>();
  final List<String> notes = new ArrayList<>();
  final Map<String, String> environment = new HashMap<>();

  private final Path folder;
  private final Store store;
  private TokenManager tokens;
  private FrontendAdapter adapter;

  AdapterRig(Path folder) {
    this.folder = folder;
    store = Store.inFolder(folder.resolve("store"));
    environment.putAll(Map.of("SITE", site.url(), "PASSWORD", PASSWORD));
  }

  static Map<String, String> decode(String form) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (String pair : form.split("&")) {
      String[] parts = pair.split("=", 2);
      fields.merge(
          URLDecoder.decode(parts[0], UTF_8),
          URLDecoder.decode(parts[1], UTF_8),
          (first, second) -> first + "," + second);
    }
    return fields;
  }

  /** Answers a path with JSON or HTML, and with headers given as names and values in turn. */
  AdapterRig answer(String path, int status, String body, String... headers) {
    site.on(
        path,
        exchange -> {
          received.add(
              new Received(
                  exchange.getRequestMethod(),
                  exchange.getRequestURI(),
                  exchange.getRequestHeaders(),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
          for (int i = 0; i < headers.length; i += 2) {
            exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
          }
          String type = body.startsWith("<") ? "text/html" : "application/json";
          TestSite.reply(exchange, status, type, body);
        });
    return this;
  }

  AdapterRig load(String yaml) {
    try {
      Path file = Files.writeString(folder.resolve("usher.yaml"), yaml);
      return use(Adapters.loader().environment(environment).load(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  AdapterRig use(FrontendAdapter next) {
    if (tokens != null) {
      tokens.close();
    }
    adapter = next;
    tokens = TokenManager.builder().adapter(next).store(store).build();
    return this;
  }

  FrontendAdapter adapter() {
    return adapter;
  }

  TokenManager tokens() {
    return tokens;
  }

  Account account() {
    return adapter.env(adapter.envs().get(0).name()).defaultUser();
  }

  Login login() {
    return tokens.freshLogin(account());
  }

  UsherException failure() {
    return catchThrowableOfType(UsherException.class, this::login);
  }

  /** Logs in, verifies and refreshes, as {@code usher check} does, keeping the adapter's notes. */
  Login check() {
    return Logins.of(tokens)
        .check(
            account(),
            new FlowObserver() {
              @Override
              public void noted(String text) {
                notes.add(text);
              }
            },
            true);
  }

  Received last() {
    return received.get(received.size() - 1);
  }

  List<String> paths() {
    return received.stream().map(request -> request.uri().getPath()).toList();
  }

  @Override
  public void close() {
    if (tokens != null) {
      tokens.close();
    }
    store.close();
    site.close();
  }
}
