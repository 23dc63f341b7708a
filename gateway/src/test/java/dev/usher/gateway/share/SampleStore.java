package dev.usher.gateway.share;

import dev.usher.Registration;
import dev.usher.gateway.Gateway;
import dev.usher.gateway.RelayOptions;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffRequest;
import dev.usher.handoff.Surface;
import dev.usher.handoff.Wiring;
import dev.usher.handoff.internal.HandoffAccess;
import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.view.LiveView;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.share.ShareClient;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.state.BrowserState;
import dev.usher.store.Store;
import dev.usher.testing.MovableClock;
import dev.usher.token.Account;
import dev.usher.token.Attempt;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.Step;
import dev.usher.token.TokenManager;
import dev.usher.token.UserSpec;
import dev.usher.token.internal.RememberedSite;
import dev.usher.token.internal.passkey.SamplePasskey;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;

/**
 * A SQLite store with a login, an ended handoff that no one has claimed, and a pairing. From schema
 * 2 it also has a passkey and a remembered login.
 */
final class SampleStore {
  /** Time stands still here, so that nothing in a kept sample expires. */
  static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

  /** The file that holds what differs from one sample to the next. */
  static final String FACTS = "sample.properties";

  static final Account ALICE = new Shop(Step.humanRequired()).env("staging").user("alice");
  static final Origin WIKI = Origin.of("https://wiki.example");
  static final BrowserState WIKI_LOGIN =
      BrowserState.builder().localStorage(WIKI, "token", Secret.of("sample-token")).build();

  private static final Clock CLOCK = new MovableClock(NOW);

  private SampleStore() {}

  static Store open(Path folder) {
    return Store.builder().folder(folder).clock(CLOCK).open();
  }

  static TokenManager tokens(Store store) {
    return TokenManager.builder().store(store).clock(CLOCK).build();
  }

  /** The login of the sample's account. If the store has none, logging in ends as given. */
  static Login login(Store store, Step outcome) {
    FrontendAdapter shop = new Shop(outcome);
    try (TokenManager tokens =
        TokenManager.builder().adapter(shop).store(store).clock(CLOCK).build()) {
      return tokens.login(shop.env("staging").user("alice"));
    }
  }

  static void write(Path folder) throws IOException, BadMessage {
    Properties facts = new Properties();
    try (Store store = open(folder);
        Gateway gateway =
            Gateway.builder().relay(RelayOptions.builder().store(store).build()).start();
        HandoffClient people = HandoffClient.builder(gateway).store(store).build()) {
      login(
          store,
          Step.done()
              .bearer(Secret.of("sample-bearer"))
              .save("refresh", Secret.of("sample-refresh"))
              .expiresIn(Duration.ofHours(1)));

      try (TokenManager tokens = tokens(store)) {
        SamplePasskey.add(tokens, ALICE);
        Account site =
            RememberedSite.create(List.of(WIKI), Optional.of("ann"), NOW.plus(Duration.ofDays(30)));
        tokens.adopt(site, WIKI_LOGIN);
        facts.setProperty("remembered", site.env().name());
      }

      Handoff handoff =
          people.takeover(new Blank(), HandoffRequest.of("Pay").withCorrelationId("order-7"));
      handoff.complete();
      facts.setProperty("handoff", handoff.id());

      ShareClient agent = ShareClient.builder().store(store).build();
      ScriptedBrowser browser =
          ScriptedBrowser.pair(agent.pair(gateway.publicUrl(), "Build bot", "laptop"), CLOCK);
      facts.setProperty("fingerprint", browser.channel().fingerprint());
      facts.setProperty("port", String.valueOf(gateway.port()));
    }
    try (Writer out = Files.newBufferedWriter(folder.resolve(FACTS))) {
      facts.store(out, "Written by SampleStore. The keyset beside it guards only made-up values.");
    }
  }

  private record Shop(Step outcome) implements FrontendAdapter {
    @Override
    public String name() {
      return "shop";
    }

    @Override
    public List<EnvSpec> envs() {
      return List.of(
          EnvSpec.builder("staging", "https://shop.example").user(UserSpec.named("alice")).build());
    }

    @Override
    public Step login(Attempt attempt) {
      return outcome;
    }
  }

  /** A surface that no one looks at. */
  private static final class Blank implements Surface, SurfaceControl {
    @Override
    public String id() {
      return "checkout";
    }

    @Override
    public Wiring wiring() {
      return HandoffAccess.wiring(this);
    }

    @Override
    public String tenant() {
      return Store.DEFAULT_TENANT;
    }

    @Override
    public void fence() {}

    @Override
    public void unfence() {}

    @Override
    public LiveView show(Consumer<ViewUpdate> sink) {
      throw new UnsupportedOperationException("No viewer connects");
    }

    @Override
    public Optional<Origin> site() {
      return Optional.empty();
    }

    @Override
    public boolean stagedPageOpen() {
      return true;
    }

    @Override
    public Optional<Boolean> loggedIn() {
      return Optional.of(true);
    }

    @Override
    public void close() {}

    @Override
    public Registration onClose(Runnable action) {
      return () -> {};
    }
  }
}
