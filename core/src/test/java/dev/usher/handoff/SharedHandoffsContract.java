package dev.usher.handoff;

import static dev.usher.handoff.HandoffRig.assertFails;
import static dev.usher.handoff.HandoffRig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.internal.admission.LeaseStatus.Control;
import dev.usher.handoff.internal.admission.ViewerRefusal;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.store.Store;
import dev.usher.store.TestStores;
import dev.usher.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Handoffs between workers that have only a database in common. */
abstract class SharedHandoffsContract {
  private final FakeSurface surface = new FakeSurface();
  private TestStores stores;
  private HandoffRig here;
  private HandoffRig there;

  abstract TestStores stores(Path folder);

  /** A store that fails at once while its database is down. */
  Store openImpatiently(TestStores stores) {
    return stores.open();
  }

  abstract void takeDown() throws SQLException;

  abstract void bringUp() throws SQLException;

  @BeforeEach
  void open(@TempDir Path folder) {
    stores = stores(folder);
    here = new HandoffRig(stores.open());
    there = new HandoffRig(stores.open());
  }

  @AfterEach
  void close() {
    here.close();
    there.close();
  }

  @Test
  void outcomeIsClaimedOnceAmongWorkersAndAfterARestart() {
    HandoffClient owner = here.client();
    Handoff handoff = owner.takeover(surface, HandoffRequest.of("Pay").withCorrelationId("t'7"));
    assertThat(there.client().handoff(handoff.id()).claim()).isEmpty();
    surface.loggedIn = true;
    here.open(handoff).takeOver().seat().handBack();
    owner.close();

    List<HandoffResult> claimed =
        Stream.of(here, there, here, there, here, there)
            .map(rig -> rig.client().handoff(handoff.id()))
            .toList()
            .parallelStream()
            .flatMap(found -> found.claim().stream())
            .toList();

    assertThat(claimed).containsExactly(handoff.await());
    assertThat(claimed.get(0).correlationId()).contains("t'7");
    assertThat(claimed.get(0).loggedIn()).contains(true);
  }

  @Test
  void failedDeliveryIsRetriedAndThenClaimed() {
    Handoff handoff = here.client().takeover(surface, "Pay");
    handoff.cancel();
    AtomicInteger calls = new AtomicInteger();
    for (HandoffRig rig : List.of(here, there)) {
      rig.build(
          rig.builder()
              .onOutcome(
                  result -> {
                    if (calls.incrementAndGet() == 1) {
                      throw new IllegalStateException("The chat is down");
                    }
                  }));
    }

    eventually().until(() -> count("due_at IS NULL") == 1);

    assertThat(calls).hasValue(2);
    assertThat(handoff.claim()).isEmpty();
  }

  @Test
  void anotherWorkerFollowsAndEndsAHandoffThroughItsOwner() {
    Handoff handoff = here.client().takeover(surface, "Pay");
    Handoff remote = there.client().handoff(handoff.id());
    CompletableFuture<HandoffResult> awaited = remote.result();
    FakeViewer person = here.open(handoff).takeOver();
    assertThat(remote.status()).isEqualTo(HandoffStatus.HUMAN);
    assertFails(ErrorCode.HUMAN_HAS_CONTROL, remote::cancel);
    person.seat().leave();
    eventually().until(() -> remote.status() == HandoffStatus.INTERRUPTED);

    HandoffResult result = eventually().ignoreExceptions().until(remote::complete, r -> true);

    assertThat(result.status()).isEqualTo(HandoffStatus.DONE);
    assertThat(awaited.join()).isEqualTo(result).isEqualTo(handoff.await());
    assertThat(surface.fenced).isFalse();
  }

  @Test
  void anotherTenantFindsNeitherSessionNorHandoff() {
    Handoff handoff = here.client().takeover(surface, "Pay");
    HandoffClient other = there.build(there.builder().tenant("other"));

    assertFails(ErrorCode.NOT_FOUND, () -> other.handoff(handoff.id()));
    assertFails(ErrorCode.NOT_FOUND, () -> other.handoff("\0"));
    assertFails(ErrorCode.NOT_FOUND, () -> other.takeover(new FakeSurface(), "Pay"));
  }

  @Test
  void outageStartsAndReleasesNothingAndThenPasses() throws SQLException {
    here.close();
    here = new HandoffRig(openImpatiently(stores));
    HandoffClient people = here.client();
    Handoff handoff = people.takeover(surface, "Pay");
    FakeViewer person = here.open(handoff).takeOver();
    FakeSurface free = new FakeSurface();
    FakeViewer back;

    takeDown();
    try {
      assertFails(ErrorCode.STORE_UNAVAILABLE, () -> people.takeover(free, "Pay"));
      assertFails(ErrorCode.STORE_UNAVAILABLE, handoff::forceRelease);
      person.seat().handBack();
      assertThat(person.sights).singleElement().isInstanceOf(ViewUpdate.Notice.class);
      assertThat(here.open(handoff).admission).isEqualTo(ViewerRefusal.UNAVAILABLE);
      back = here.open(handoff.link().orElseThrow(), null, person.standing.ticket());
      back.seat().send(OneClientFixture.CLICK);
      assertThat(back.standing.control()).isEqualTo(Control.YOU);
      assertThat(surface.inputs).hasSize(1);
      assertThat(surface.fenced).isTrue();
      assertThat(free.fenced).isFalse();
    } finally {
      bringUp();
    }

    eventually()
        .until(
            () -> {
              back.seat().handBack();
              return handoff.status() == HandoffStatus.DONE;
            });
    assertThat(surface.fenced).isFalse();
    assertThat(people.takeover(free, "Pay").status()).isEqualTo(HandoffStatus.WAITING);
  }

  @Test
  void killedWorkersHandoffsAndDeliveriesPassToAnother() throws IOException, SQLException {
    Process worker =
        ChildJvm.of(DoomedWorker.class, stores.folder().toString(), stores.jdbcUrl()).start();
    try {
      assertThat(worker.inputReader().readLine()).isEqualTo("ready");
    } finally {
      worker.destroyForcibly().onExit().join();
    }
    execute("UPDATE usher_leases SET seen_at = seen_at - 60000");
    execute("UPDATE usher_handoffs SET courier_seen_at = courier_seen_at - 60000");

    List<HandoffResult> delivered = new CopyOnWriteArrayList<>();
    here.build(here.builder().onOutcome(delivered::add));
    there.build(there.builder().onOutcome(delivered::add));
    eventually().until(() -> count("ending IS NOT NULL AND due_at IS NULL") == 3);

    assertThat(delivered)
        .extracting(
            end -> end.correlationId().orElseThrow() + " " + end.status() + " " + end.pageKept())
        .containsExactlyInAnyOrder(
            "waiting cancelled false", "held abandoned false", "delivering done true");
  }

  @Test
  void ownerThatWasTakenForDeadClosesItsSessionAsTheOutcomeSays() {
    Handoff handoff = here.build(here.builder().pace(Duration.ofHours(1))).takeover(surface, "Pay");
    FakeViewer person = here.open(handoff).takeOver();
    Handoff remote = there.client().handoff(handoff.id());
    eventually().ignoreExceptions().until(() -> execute("UPDATE usher_leases SET seen_at = 0"));
    assertThat(remote.await().status()).isEqualTo(HandoffStatus.ABANDONED);

    person.seat().handBack();

    assertThat(handoff.await()).isEqualTo(remote.await());
    assertThat(surface.closed).isDone();
    assertThat(surface.fenced).isTrue();
  }

  @Test
  void watcherGetsNoControlFromAnOwnerTakenForDeadWhileItFenced() {
    HandoffClient owner = here.build(here.builder().pace(Duration.ofHours(1)));
    FakeViewer watcher = here.open(owner.watchAllowingTakeover(surface).link());
    there.client();
    surface.whileFencing =
        () -> {
          eventually()
              .ignoreExceptions()
              .until(() -> execute("UPDATE usher_leases SET seen_at = 0"));
          eventually().ignoreExceptions().until(() -> count("ending IS NOT NULL") == 1);
        };

    watcher.seat().takeOver();
    watcher.seat().send(OneClientFixture.CLICK);

    assertThat(surface.inputs).isEmpty();
    assertThat(surface.closed).isDone();
  }

  @Test
  void handoffThatAnOutageCutShortLeavesNoClaimBehind() throws SQLException {
    here.close();
    here = new HandoffRig(openImpatiently(stores));
    HandoffClient people = here.client();
    surface.whileFencing = () -> assertThatCode(this::takeDown).doesNotThrowAnyException();
    surface.refusal = new UsherException(ErrorCode.STORE_UNAVAILABLE, "The lease is unreadable.");

    try {
      assertFails(ErrorCode.STORE_UNAVAILABLE, () -> people.takeover(surface, "Pay"));
    } finally {
      bringUp();
    }

    eventually().ignoreExceptions().until(() -> count("ending IS NULL") == 0);
    assertThat(execute("DELETE FROM usher_leases WHERE state <> 'AGENT'")).isFalse();
  }

  boolean execute(String sql) throws SQLException {
    try (Connection connection = stores.connect();
        Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql) > 0;
    }
  }

  private int count(String condition) throws SQLException {
    try (Connection connection = stores.connect();
        Statement statement = connection.createStatement()) {
      var rows = statement.executeQuery("SELECT COUNT(*) FROM usher_handoffs WHERE " + condition);
      rows.next();
      return rows.getInt(1);
    }
  }

  /** Has one handoff waiting, one held and one in its handler, and waits to be killed. */
  public static final class DoomedWorker {
    public static void main(String[] arguments) throws IOException {
      HandoffRig rig = new HandoffRig(new TestStores(Path.of(arguments[0]), arguments[1]).open());
      HandoffClient people =
          rig.build(
              rig.builder()
                  .onOutcome(
                      result -> {
                        System.out.println("ready");
                        new CompletableFuture<>().join();
                      }));
      ask(people, "waiting");
      rig.open(ask(people, "held")).takeOver();
      ask(people, "delivering").complete();
      System.in.read();
    }

    private static Handoff ask(HandoffClient people, String name) {
      return people.takeover(new FakeSurface(), HandoffRequest.of("Pay").withCorrelationId(name));
    }
  }
}
