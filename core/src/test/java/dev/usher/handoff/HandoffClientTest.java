package dev.usher.handoff;

import static dev.usher.handoff.HandoffRig.assertFails;
import static dev.usher.handoff.HandoffRig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.event.UsherEvent;
import dev.usher.event.UsherEvent.HandoffEvent;
import dev.usher.event.UsherEvent.LeaseEvent;
import dev.usher.handoff.internal.admission.LeaseStatus.Control;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.secret.Secret;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class HandoffClientTest extends OneClientFixture {
  @Test
  void personHasInputOnlyBetweenTakeOverAndHandBack() {
    surface.loggedIn = false;
    Handoff handoff = people.takeover(surface, HandoffRequest.of("Log in").withCorrelationId("t7"));
    CompletableFuture<Boolean> fencedWhenWoken = handoff.result().thenApply(end -> surface.fenced);
    assertThat(surface.fenced).isTrue();
    FakeViewer person = rig.open(handoff);

    person.seat().send(CLICK);
    person.seat().handBack();
    assertThat(handoff.status()).isEqualTo(HandoffStatus.WAITING);
    assertThat(handoff.await(Duration.ZERO)).isEmpty();
    person.takeOver().seat().send(CLICK);
    person.seat().handBack();
    person.seat().handBack();
    person.seat().send(CLICK);

    assertThat(surface.inputs).hasSize(1);
    assertThat(person.farewell).isEqualTo("done");
    assertThat(fencedWhenWoken.join()).isFalse();
    HandoffResult result = handoff.await();
    assertThat(result.correlationId()).contains("t7");
    assertThat(result.loggedIn()).contains(false);
    assertThat(result.message())
        .isEqualTo(
            "The person handed back. The page you staged is still open; look at it before you go"
                + " on. The page is not logged in.");
  }

  @Test
  void loginMayBeKeptOnlyIfThePersonWasAskedAndAgreed() {
    HandoffRequest asking = HandoffRequest.of("Log in").withKeepLoginNotice("Stay logged in");

    Handoff agreed = people.takeover(surface, asking.withCorrelationId("t7"));
    FakeViewer person = rig.open(agreed).takeOver();
    assertThat(person.standing.keepsLogin()).isEqualTo("Stay logged in");
    person.seat().handBackWithLogin();
    Handoff refused = people.takeover(surface, asking);
    rig.open(refused).takeOver().seat().handBack();
    Handoff unasked = ask();
    rig.open(unasked).takeOver().seat().handBackWithLogin();

    assertThat(people.handoff(agreed.id()).await().mayKeepLogin()).isTrue();
    assertThat(refused.await().mayKeepLogin()).isFalse();
    assertThat(unasked.await().mayKeepLogin()).isFalse();
    assertThat(people.takeover(surface, asking).complete().mayKeepLogin()).isFalse();
  }

  @Test
  void resultSaysWhenTheStagedTabWasClosed() {
    Handoff handoff = ask();
    surface.stagedPageOpen = false;

    rig.open(handoff).seat().decline();

    assertThat(handoff.status()).isEqualTo(HandoffStatus.DECLINED);
    assertThat(handoff.await().pageKept()).isFalse();
    assertThat(handoff.message()).contains("the tab you staged was closed");
    assertThat(surface.fenced).isFalse();
  }

  @Test
  void sessionHasOneOpenHandoffAtATime() {
    Handoff first = ask();
    assertFails(ErrorCode.CONFLICT, this::ask);
    assertThat(people.findHandoff(surface).map(Handoff::id)).contains(first.id());

    assertThat(first.cancel().status()).isEqualTo(HandoffStatus.CANCELLED);

    assertThat(people.findHandoff(surface)).isEmpty();
    Handoff second = ask();
    assertThat(first.forceRelease()).isEqualTo(first.await());
    assertThat(second.status()).isEqualTo(HandoffStatus.WAITING);
  }

  @Test
  void sessionsOfOneNameHaveSeparateLeases() {
    Handoff first = ask();

    people.takeover(new FakeSurface(), "Another").cancel();

    assertThat(rig.client().handoff(first.id()).status()).isEqualTo(HandoffStatus.WAITING);
  }

  @Test
  void refusedFenceLeavesNothingBehind() {
    surface.refusal = new UsherException(ErrorCode.CONFLICT, "A video is being recorded.");
    assertFails(ErrorCode.CONFLICT, this::ask);
    assertThat(people.findHandoff(surface)).isEmpty();

    surface.refusal = null;
    assertThat(ask().status()).isEqualTo(HandoffStatus.WAITING);
  }

  @Test
  void onlyTheHostEndsWhatAPersonHolds() {
    Handoff forced = ask();
    FakeViewer person = rig.open(forced).takeOver();
    assertFails(ErrorCode.HUMAN_HAS_CONTROL, forced::cancel);

    assertThat(forced.forceRelease().status()).isEqualTo(HandoffStatus.CANCELLED);
    assertThat(person.farewell).isEqualTo("cancelled");

    Handoff completed = ask();
    rig.open(completed).takeOver().seat().leave();
    assertFails(ErrorCode.HUMAN_HAS_CONTROL, completed::cancel);
    assertThat(completed.complete().status()).isEqualTo(HandoffStatus.DONE);
    assertThat(surface.fenced).isFalse();
  }

  @Test
  void droppedViewerLeavesAgentFencedUntilTheSessionIsClosed() {
    Handoff handoff = ask();
    rig.open(handoff).takeOver().seat().leave();
    assertThat(handoff.status()).isEqualTo(HandoffStatus.INTERRUPTED);
    assertThat(surface.releases).hasValue(1);

    clock.advance(Duration.ofMinutes(10).minusMillis(1));
    rig.open(handoff);
    assertThat(handoff.status()).isEqualTo(HandoffStatus.INTERRUPTED);
    clock.advance(Duration.ofMillis(1));

    assertThat(handoff.await().status()).isEqualTo(HandoffStatus.ABANDONED);
    assertThat(handoff.message()).contains("the page you staged is gone");
    assertThat(surface.closed).isDone();
    assertThat(surface.fenced).isTrue();
  }

  @Test
  void secondViewerEvictsTheFirstWhoThenSeesAndSendsNothing() {
    Handoff handoff = ask();
    FakeViewer first = rig.open(handoff).takeOver();
    Secret staleTicket = first.standing.ticket();
    FakeViewer second = rig.open(handoff).takeOver();

    first.seat().send(CLICK);
    first.seat().handBack();
    first.seat().decline();
    first.seat().leave();
    FakeViewer back = rig.open(handoff.link().orElseThrow(), null, staleTicket);
    surface.sink.accept(new ViewUpdate.Picture(ByteBuffer.allocate(1), 1, 1));
    surface.sink.accept(ViewUpdate.Form.NONE);

    assertThat(first.standing.control()).isEqualTo(Control.OTHER);
    assertThat(back.standing.control()).isEqualTo(Control.OTHER);
    assertThat(back.standing.ticket()).isNull();
    assertThat(back.sights).isEmpty();
    assertThat(second.sights).hasSize(2);
    assertThat(surface.inputs).isEmpty();
    assertThat(handoff.status()).isEqualTo(HandoffStatus.HUMAN);
  }

  @Test
  void closingTheSessionCancelsItsHandoff() {
    Handoff handoff = ask();
    FakeViewer person = rig.open(handoff).takeOver();

    surface.close();

    assertThat(handoff.status()).isEqualTo(HandoffStatus.CANCELLED);
    assertThat(handoff.await().pageKept()).isFalse();
    eventually().until(() -> "cancelled".equals(person.farewell));
    assertFails(ErrorCode.SESSION_CLOSED, this::ask);
  }

  @Test
  void closingTheClientReleasesWhatWaitsAndClosesWhatIsHeld() {
    FakeSurface held = new FakeSurface();
    Handoff waiting = ask();
    Handoff taken = people.takeover(held, "Pay");
    rig.open(taken).takeOver();

    people.close();

    assertThat(waiting.await().pageKept()).isTrue();
    assertThat(surface.fenced).isFalse();
    assertThat(taken.await().pageKept()).isFalse();
    assertThat(held.fenced).isTrue();
    assertThat(held.closed).isDone();
    assertFails(ErrorCode.SESSION_CLOSED, this::ask);
  }

  @Test
  void deliveredLinkIsKeptFromTheCaller() {
    List<Invitation> sent = new CopyOnWriteArrayList<>();
    people = rig.build(rig.builder().notifier(HandoffClientTest::fail).notifier(sent::add));

    Handoff handoff = ask();

    assertThat(handoff.link()).isEmpty();
    assertThat(handoff.deliveryFailure()).isEmpty();
    assertThat(sent.get(0).toString()).doesNotContain(HandoffRig.token(sent.get(0).link()));
    assertThat(rig.open(sent.get(0).link()).standing.instructions()).isEqualTo("Pay for the order");
  }

  @Test
  void undeliveredLinkGoesToTheHostWithTheReason() {
    people = rig.build(rig.builder().notifier(HandoffClientTest::fail));

    Handoff handoff = ask();

    assertThat(handoff.deliveryFailure())
        .contains("Cannot send https://usher.example/gate/takeover#[secret]");
    assertThat(rig.open(handoff).standing.control()).isEqualTo(Control.WAITING);
  }

  @Test
  void listenersHearEachChangeInOrder() {
    List<String> heard = new CopyOnWriteArrayList<>();
    people = rig.build(rig.builder().listener(event -> heard.add(describe(event))));

    Handoff handoff = ask();
    rig.open(handoff).takeOver().seat().leave();
    rig.open(handoff).takeOver().seat().handBack();

    assertThat(heard)
        .containsExactly(
            "REQUESTED", "1 WAITING", "2 HUMAN", "3 INTERRUPTED", "4 HUMAN", "5 AGENT", "DONE");
  }

  @Test
  void wrongSettingsAndBriefsAreRefused() {
    HandoffClient.Builder builder = rig.builder();
    assertFails(ErrorCode.INVALID_CONFIG, () -> builder.linkLifetime(Duration.ofSeconds(1801)));
    assertFails(ErrorCode.INVALID_CONFIG, () -> builder.linkLifetime(Duration.ZERO));
    assertFails(ErrorCode.INVALID_CONFIG, () -> builder.idleTimeout(Duration.ofSeconds(-1)));
    assertFails(ErrorCode.INVALID_CONFIG, () -> builder.passcode(Secret.of("123")));
    assertFails(ErrorCode.INVALID_ARGUMENT, () -> people.takeover(surface, " "));
    assertFails(ErrorCode.INVALID_ARGUMENT, () -> people.takeover(surface, "x".repeat(4001)));
    assertThat(surface.fenced).isFalse();
  }

  private static void fail(Invitation invitation) {
    throw new IllegalStateException("Cannot send " + invitation.link().reveal());
  }

  private static String describe(UsherEvent event) {
    return event instanceof LeaseEvent lease
        ? lease.epoch() + " " + lease.to().name()
        : ((HandoffEvent) event).change().name();
  }

  @Test
  void closedClientStopsWatchingASurfaceThatLivesOn() {
    people.watch(surface);

    people.close();

    assertThat(surface.endWatch).isCancelled();
  }

  @Test
  void oneClientAtATimeHasLinksToASurface() {
    HandoffClient other = rig.client();
    WatchLink watching = other.watch(surface);
    assertFails(ErrorCode.CONFLICT, this::ask);

    watching.close();
    Handoff handoff = ask();
    assertFails(ErrorCode.CONFLICT, () -> other.watch(surface));

    handoff.cancel();
    other.watch(surface);
    other.close();
    assertThat(ask().status()).isEqualTo(HandoffStatus.WAITING);
  }
}
