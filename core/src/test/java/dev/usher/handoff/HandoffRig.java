package dev.usher.handoff;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.internal.HandoffAccess;
import dev.usher.handoff.internal.admission.LinkAdmitter.Credentials;
import dev.usher.handoff.internal.admission.LinkAdmitters;
import dev.usher.secret.Secret;
import dev.usher.store.Store;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A link host with no server, and quick clients on one store. */
final class HandoffRig implements LinkHost, AutoCloseable {
  private final LinkAdmitters lobby = new LinkAdmitters();
  private final List<HandoffClient> clients = new ArrayList<>();
  private final Store store;

  HandoffRig(Store store) {
    this.store = store;
  }

  @Override
  public URI publicUrl() {
    return URI.create("https://usher.example/gate/");
  }

  @Override
  public Wiring wiring() {
    return HandoffAccess.wiring(lobby);
  }

  HandoffClient.Builder builder() {
    return HandoffClient.builder(this).store(store).pace(Duration.ofMillis(25));
  }

  HandoffClient build(HandoffClient.Builder builder) {
    HandoffClient client = builder.build();
    clients.add(client);
    return client;
  }

  HandoffClient client() {
    return build(builder());
  }

  FakeViewer open(Handoff handoff) {
    return open(handoff.link().orElseThrow());
  }

  FakeViewer open(Secret link) {
    return open(link, null, null);
  }

  FakeViewer open(Secret link, String passcode, Secret ticket) {
    FakeViewer viewer = new FakeViewer();
    Secret given = passcode == null ? null : Secret.of(passcode);
    viewer.admission = lobby.enter(new Credentials(Secret.of(token(link)), given, ticket), viewer);
    return viewer;
  }

  static String token(Secret link) {
    return URI.create(link.reveal()).getFragment();
  }

  static ConditionFactory eventually() {
    return Awaitility.await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofMinutes(1));
  }

  static void assertFails(ErrorCode code, ThrowingCallable call) {
    assertThatThrownBy(call).isInstanceOf(UsherException.class).extracting("code").isEqualTo(code);
  }

  @Override
  public void close() {
    clients.forEach(HandoffClient::close);
    store.close();
  }
}
