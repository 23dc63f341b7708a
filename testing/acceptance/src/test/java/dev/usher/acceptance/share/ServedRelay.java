package dev.usher.acceptance.share;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.usher.share.internal.channel.Side;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.testing.Ports;
import dev.usher.testing.UsherCli;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * {@code usher serve} in its own process, and what a hostile operator could do with its database.
 */
final class ServedRelay implements AutoCloseable {
  static final String PROXY_SOURCE = "127.0.0.2";

  private final UsherCli usher;
  private final StringBuilder logs = new StringBuilder();
  private final String port = String.valueOf(Ports.reserve());
  private final String proxyPort = String.valueOf(Ports.reserve());
  private UsherCli.Running running;

  ServedRelay(Path folder) throws IOException {
    Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost bank.test\n");
    usher =
        UsherCli.in(folder)
            .env("USHER_DEBUG", "1")
            .env("JAVA_TOOL_OPTIONS", "-Djdk.net.hosts.file=" + hosts);
    start();
    sql("CREATE TABLE copies (pairing, recipient, body)");
    sql(
        "CREATE TRIGGER copy AFTER INSERT ON usher_relay_message"
            + " BEGIN INSERT INTO copies VALUES (NEW.pairing, NEW.recipient, NEW.body); END");
  }

  void start() {
    running =
        usher.start(
            "serve",
            "--port",
            port,
            "--proxy-port",
            proxyPort,
            "--proxy-allow",
            "127.0.0.1",
            "--proxy-source",
            PROXY_SOURCE);
    running.awaitOut("^PORT=(\\d+)\\n");
  }

  void kill() {
    running.process().destroyForcibly();
    logs.append(running.finish());
    running.close();
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + port);
  }

  /** Every byte of its files and of all its output. Reading the output takes a restart. */
  String everythingItKept() throws IOException {
    kill();
    StringBuilder all = new StringBuilder(logs);
    try (Stream<Path> files = Files.walk(usher.home())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        all.append(Files.readString(file, ISO_8859_1));
      }
    }
    start();
    return all.toString();
  }

  String newestPairing() {
    return sql("SELECT id FROM usher_relay_pairing ORDER BY rowid DESC").get(0);
  }

  /** Each message that it has ever carried to this side. */
  List<String> carried(String pairing, Side to) {
    return sql("SELECT body FROM copies WHERE pairing = ? AND recipient = ?", pairing, to.name());
  }

  List<String> waiting(String pairing) {
    return sql("SELECT id FROM usher_relay_message WHERE pairing = ? AND bytes > 0", pairing);
  }

  /** Puts a message at the head of a queue, behind any that were slipped in before. */
  void slipIn(String pairing, Side to, String body) {
    sql(
        "INSERT INTO usher_relay_message (tenant, pairing, recipient, id, body, bytes, expires_at,"
            + " place) VALUES ('default', ?, ?, ?, ?, 1, 1e15, (SELECT COUNT(*) - 1e6 FROM copies))",
        pairing,
        to.name(),
        WireFormat.randomId(),
        body);
  }

  List<String> sql(String statement, String... arguments) {
    String url = "jdbc:sqlite:" + usher.home().resolve("usher.db") + "?busy_timeout=60000";
    try (Connection database = DriverManager.getConnection(url);
        PreparedStatement prepared = database.prepareStatement(statement)) {
      for (int i = 0; i < arguments.length; i++) {
        prepared.setString(i + 1, arguments[i]);
      }
      List<String> column = new ArrayList<>();
      if (prepared.execute()) {
        for (ResultSet rows = prepared.getResultSet(); rows.next(); ) {
          column.add(rows.getString(1));
        }
      }
      return column;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    running.close();
  }
}
