package dev.usher.gateway.share;

import dev.usher.gateway.Gateway;
import dev.usher.gateway.RelayOptions;
import dev.usher.share.ShareClient;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.store.Store;
import dev.usher.testing.MovableClock;
import dev.usher.testing.Ports;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A relay and an agent, each on its own store, with one clock that the test moves. */
abstract class RelayRig {
  final MovableClock clock = new MovableClock();
  @TempDir Path folder;
  Store relayStore;
  Store agentStore;
  Gateway gateway;
  URI url;
  ShareClient agent;

  Store open(Path folder) {
    return Store.builder().folder(folder).clock(clock).open();
  }

  @BeforeEach
  void start() {
    relayStore = open(folder.resolve("relay"));
    agentStore = open(folder.resolve("agent"));
    RelayOptions relay = RelayOptions.builder().store(relayStore).build();
    gateway = Gateway.builder().port(Ports.reserve()).relay(relay).start();
    url = gateway.publicUrl();
    agent = ShareClient.builder().store(agentStore).build();
  }

  @AfterEach
  void stop() {
    gateway.close();
    relayStore.close();
    agentStore.close();
  }

  void restartRelay(RelayOptions.Builder options) {
    gateway.close();
    gateway = Gateway.builder().publicUrl(url).relay(options.store(relayStore).build()).start();
  }

  ScriptedBrowser pair() throws BadMessage {
    return ScriptedBrowser.pair(agent.pair(url, "Bot"), clock);
  }
}
