package dev.usher.gateway.share;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.secret.Secret;
import dev.usher.share.Pairing;
import dev.usher.share.ShareClient;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.store.Store;
import dev.usher.testing.Checkout;
import dev.usher.token.Login;
import dev.usher.token.Step;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.RememberedSite;
import dev.usher.token.internal.passkey.SamplePasskey;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What an earlier version stored opens in this one. CONTRIBUTING.md says how to keep another. */
class EarlierStoresTest {
  private static final List<String> FILES = List.of("usher.db", "keyset.json", SampleStore.FACTS);

  @TempDir Path folder;

  static List<Path> kept() throws IOException {
    try (Stream<Path> versions = Files.list(Checkout.path("gateway/src/test/stores"))) {
      return versions.filter(Files::isDirectory).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("kept")
  void keptStoreReadsBack(Path kept) throws IOException {
    assertReadsBack(copy(kept, folder));
  }

  /** Fails if a schema file was edited where a new version was needed. */
  @ParameterizedTest
  @MethodSource("kept")
  void keptStoreEndsUpWithTheTablesOfANewOne(Path kept) throws IOException, SQLException {
    assertThat(tables(copy(kept, folder.resolve("kept"))))
        .isNotEmpty()
        .containsExactlyElementsOf(tables(folder.resolve("new")));
  }

  @Test
  void storeOfThisVersionReadsBackAndIsLeftForKeeping() throws IOException, BadMessage {
    SampleStore.write(folder);
    copy(folder, Checkout.path("gateway/target/sample-store"));

    assertReadsBack(folder);
  }

  private static void assertReadsBack(Path sample) throws IOException {
    Properties facts = new Properties();
    try (Reader in = Files.newBufferedReader(sample.resolve(SampleStore.FACTS))) {
      facts.load(in);
    }
    try (Store store = SampleStore.open(sample);
        Gateway gateway = Gateway.builder().start();
        HandoffClient people = HandoffClient.builder(gateway).store(store).build()) {
      Login login = SampleStore.login(store, Step.humanRequired());
      assertThat(login.cached()).isTrue();
      assertThat(login.bearer()).map(Secret::reveal).contains("sample-bearer");
      assertThat(login.saved("refresh")).map(Secret::reveal).contains("sample-refresh");
      assertThat(login.expiresAt()).isEqualTo(SampleStore.NOW.plus(Duration.ofHours(1)));

      Handoff handoff = people.handoff(facts.getProperty("handoff"));
      HandoffResult result = handoff.claim().orElseThrow();
      assertThat(result.status()).isEqualTo(HandoffStatus.DONE);
      assertThat(result.surfaceId()).isEqualTo("checkout");
      assertThat(result.correlationId()).contains("order-7");
      assertThat(result.pageKept()).isTrue();
      assertThat(result.loggedIn()).contains(true);
      assertThat(result.endedAt()).isEqualTo(SampleStore.NOW);
      assertThat(handoff.claim()).isEmpty();

      Pairing pairing = ShareClient.builder().store(store).build().pairing("laptop");
      assertThat(pairing.agentName()).isEqualTo("Build bot");
      assertThat(pairing.fingerprint()).isEqualTo(facts.getProperty("fingerprint"));
      assertThat(pairing.relay()).hasPort(Integer.parseInt(facts.getProperty("port")));
      assertThat(pairing.pairedAt()).isEqualTo(SampleStore.NOW);
      assertThat(pairing.isDefault()).isTrue();

      if (facts.containsKey("remembered")) {
        assertSchemaTwoReadsBack(store, facts.getProperty("remembered"));
      }
    }
  }

  private static void assertSchemaTwoReadsBack(Store store, String remembered) {
    try (TokenManager tokens = SampleStore.tokens(store)) {
      assertThat(SamplePasskey.of(tokens, SampleStore.ALICE)).contains(SamplePasskey.KEY);
      RememberedSite site = Logins.of(tokens).remembered(Optional.of("ann")).get(0);
      assertThat(site.id()).isEqualTo(remembered);
      assertThat(tokens.login(site.account()).state()).isEqualTo(SampleStore.WIKI_LOGIN);
    }
  }

  private static List<String> tables(Path sample) throws SQLException {
    SampleStore.open(sample).close();
    List<String> definitions = new ArrayList<>();
    try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + sample.resolve("usher.db"));
        ResultSet rows =
            db.createStatement()
                .executeQuery("SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY name")) {
      while (rows.next()) {
        definitions.add(rows.getString(1).replaceAll("\\s+", " "));
      }
    }
    return definitions;
  }

  private static Path copy(Path from, Path to) throws IOException {
    Files.createDirectories(to);
    for (String name : FILES) {
      Files.write(to.resolve(name), Files.readAllBytes(from.resolve(name)));
    }
    return to;
  }
}
