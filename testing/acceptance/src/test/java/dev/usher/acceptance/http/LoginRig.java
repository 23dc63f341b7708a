package dev.usher.acceptance.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpExchange;
import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.store.Store;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** One browser and one store for a test class, and adapters that each have a name of their own. */
final class LoginRig implements AutoCloseable {
  static final String PASSWORD = "Schlüssel-77 €+&ж";

  final TokenManager tokens;
  final SessionManager sessions;
  private final Path folder;
  private final Store store;

  LoginRig(Path folder) {
    this.folder = folder;
    store = Store.inFolder(folder.resolve("store"));
    tokens = TokenManager.builder().store(store).build();
    sessions = SessionManager.builder().tokens(tokens).warmPool(0).build();
  }

  /** Alice in an env with this URL and these further keys, whose adapter has these. */
  Account alice(String app, String envKeys, String rest) {
    return alice(app, envKeys, rest, PASSWORD);
  }

  Account alice(String app, String envKeys, String rest, String password) {
    String yaml =
        """
        version: 1
        name: %s
        envs:
          local: { app: "%s", %s }
        users:
          alice: { password: "env:PASSWORD" }
        %s"""
            .formatted("a" + UUID.randomUUID(), app, envKeys, rest);
    try {
      Path file = Files.writeString(folder.resolve("usher.yaml"), yaml);
      return Adapters.loader()
          .environment(Map.of("PASSWORD", password))
          .load(file)
          .env("local")
          .defaultUser();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text of the page that a session opens on. */
  String opened(Account account) {
    try (Session session = sessions.open(account)) {
      return session.page().innerText("body");
    }
  }

  UsherException failure(Account account) {
    return catchThrowableOfType(UsherException.class, () -> opened(account));
  }

  static String header(HttpExchange exchange, String name) {
    return Objects.toString(exchange.getRequestHeaders().getFirst(name), "");
  }

  static String basic(String name, String password) {
    return "Basic " + Base64.getEncoder().encodeToString((name + ":" + password).getBytes(UTF_8));
  }

  @Override
  public void close() {
    sessions.close();
    tokens.close();
    store.close();
  }
}
