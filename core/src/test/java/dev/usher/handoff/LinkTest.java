package dev.usher.handoff;

import static dev.usher.handoff.HandoffRig.assertFails;
import static dev.usher.handoff.HandoffRig.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.handoff.internal.admission.LeaseStatus.Control;
import dev.usher.handoff.internal.admission.UsedLink;
import dev.usher.handoff.internal.admission.ViewerRefusal;
import dev.usher.handoff.internal.admission.ViewerSeat;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.secret.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;

class LinkTest extends OneClientFixture {
  @Test
  void tokenIs256BitsInTheFragmentAndOnlyItsDigestIsStored() throws IOException {
    Secret link = ask().link().orElseThrow();

    assertThat(link.reveal()).matches("https://usher.example/gate/takeover#[0-9a-f]{64}");
    assertThat(
            Files.readString(folder.resolve("usher.db"), ISO_8859_1)
                + Files.readString(folder.resolve("usher.db-wal"), ISO_8859_1))
        .contains(DigestUtils.sha256Hex(HandoffRig.token(link)))
        .doesNotContain(HandoffRig.token(link));
  }

  @Test
  void linkReopensUntilItExpiresAndThenLooksUnknown() {
    Handoff handoff = ask();
    assertThat(handoff.expiresAt()).isEqualTo(clock.instant().plus(Duration.ofMinutes(30)));
    rig.open(handoff).seat().leave();
    clock.advance(Duration.ofMinutes(30).minusMillis(1));
    FakeViewer late = rig.open(handoff);

    clock.advance(Duration.ofMillis(1));
    late.takeOver();

    assertThat(late.farewell).isEqualTo("expired");
    assertThat(handoff.status()).isEqualTo(HandoffStatus.EXPIRED);
    assertThat(surface.fenced).isFalse();
    assertThat(rig.open(handoff).admission).isEqualTo(ViewerRefusal.UNKNOWN);
    assertThat(rig.open(Secret.of("https://x/#guess")).admission).isEqualTo(ViewerRefusal.UNKNOWN);
  }

  @Test
  void linkAndTicketDieWithTheHandoff() {
    Handoff first = ask();
    FakeViewer person = rig.open(first).takeOver();
    Secret ticket = person.standing.ticket();
    person.seat().handBack();

    Handoff second = ask();
    person.takeOver();

    assertThat(rig.open(first.link().orElseThrow(), null, ticket).admission)
        .isEqualTo(new UsedLink(HandoffStatus.DONE, true));
    assertThat(second.status()).isEqualTo(HandoffStatus.WAITING);
  }

  @Test
  void aUsedLinkSaysWhatBecameOfItAndAnUnusedOneLooksLikeAGuess() {
    Handoff declined = ask();
    rig.open(declined).seat().decline();
    Handoff withdrawn = ask();
    withdrawn.cancel();
    Handoff abandoned = ask();
    rig.open(abandoned).takeOver();
    clock.advance(Duration.ofMinutes(11));
    abandoned.await();

    assertThat(rig.open(declined).admission).isEqualTo(new UsedLink(HandoffStatus.DECLINED, true));
    assertThat(rig.open(abandoned).admission)
        .isEqualTo(new UsedLink(HandoffStatus.ABANDONED, false));
    assertThat(rig.open(withdrawn).admission).isEqualTo(ViewerRefusal.UNKNOWN);
  }

  @Test
  void activePersonOutlastsTheLinkAndAloneMayReconnect() {
    Handoff handoff = ask();
    Secret link = handoff.link().orElseThrow();
    FakeViewer person = rig.open(link).takeOver();
    for (int minutes = 0; minutes < 45; minutes += 9) {
      clock.advance(Duration.ofMinutes(9));
      // Waits out a background tick that has read the old time, and would date the click by it.
      person.takeOver();
      person.seat().send(CLICK);
      person.takeOver();
    }
    Secret ticket = person.standing.ticket();
    person.seat().leave();

    assertThat(rig.open(link).admission).isEqualTo(ViewerRefusal.UNKNOWN);
    assertThat(rig.open(link, null, Secret.of("guess")).admission).isEqualTo(ViewerRefusal.UNKNOWN);
    assertThat(rig.open(link, null, ticket).standing.control()).isEqualTo(Control.YOU);
    assertThat(surface.inputs).hasSize(5);
  }

  @Test
  void fiveWrongPasscodesLockALinkUntilItIsRenewed() {
    people = rig.build(rig.builder().passcode(Secret.of("open sesame")));
    Handoff handoff = ask();
    Secret link = handoff.link().orElseThrow();

    assertThat(rig.open(link).admission).isEqualTo(ViewerRefusal.PASSCODE_NEEDED);
    for (int attempt = 1; attempt < 5; attempt++) {
      assertThat(rig.open(link, "guess", null).admission).isEqualTo(ViewerRefusal.PASSCODE_WRONG);
    }
    assertThat(rig.open(link, "guess", null).admission).isEqualTo(ViewerRefusal.LOCKED);
    assertThat(rig.open(link, "open sesame", null).admission).isEqualTo(ViewerRefusal.LOCKED);
    assertThat(surface.sink).isNull();

    Secret renewed = handoff.renewLink().link().orElseThrow();
    assertThat(rig.open(renewed, "open sesame", null).admission).isInstanceOf(ViewerSeat.class);
  }

  @Test
  void renewingALinkShutsOutItsHolderAndKeepsTheFence() {
    Handoff handoff = ask();
    FakeViewer holder = rig.open(handoff).takeOver();
    Secret ticket = holder.standing.ticket();

    Handoff renewed = handoff.renewLink();
    holder.seat().send(CLICK);

    assertThat(holder.farewell).isEqualTo("dismissed");
    assertThat(surface.inputs).isEmpty();
    assertThat(handoff.status()).isEqualTo(HandoffStatus.INTERRUPTED);
    assertThat(rig.open(handoff.link().orElseThrow(), null, ticket).admission)
        .isEqualTo(ViewerRefusal.UNKNOWN);
    rig.open(renewed).takeOver().seat().handBack();
    assertThat(handoff.status()).isEqualTo(HandoffStatus.DONE);
    assertFails(ErrorCode.CONFLICT, handoff::renewLink);
  }

  @Test
  void watchLinkShowsThePictureAndAllowsNothing() {
    FakeViewer watcher = rig.open(people.watch(surface).link()).takeOver();
    assertThat(surface.fenced).isFalse();
    Handoff handoff = ask();

    watcher.takeOver().seat().decline();
    watcher.seat().send(CLICK);
    surface.sink.accept(new ViewUpdate.Pulse());
    surface.sink.accept(ViewUpdate.Form.NONE);

    assertThat(handoff.status()).isEqualTo(HandoffStatus.WAITING);
    assertThat(surface.inputs).isEmpty();
    assertThat(watcher.sights).containsExactly(new ViewUpdate.Pulse());
    clock.advance(Duration.ofMinutes(30));
    // The background tick says farewell first, and stops the picture after it.
    eventually().until(() -> "dismissed".equals(watcher.farewell) && surface.sink == null);
  }

  @Test
  void watcherTakesOverUnaskedWhereAllowedAndWatchesOnAfterwards() {
    WatchLink watch = people.watchAllowingTakeover(surface);
    FakeViewer watcher = rig.open(watch.link()).takeOver();
    Handoff unasked = people.findHandoff(surface).orElseThrow();
    assertThat(surface.fenced).isTrue();

    watcher.seat().handBack();

    assertThat(unasked.status()).isEqualTo(HandoffStatus.DONE);
    assertThat(watcher.standing.control()).isEqualTo(Control.AGENT);
    watcher.takeOver();
    watch.close();
    assertThat(watcher.farewell).isEqualTo("dismissed");
    assertThat(people.findHandoff(surface).map(Handoff::status))
        .contains(HandoffStatus.INTERRUPTED);
  }

  @Test
  void viewersAreBounded() {
    Handoff handoff = ask();
    for (int viewer = 0; viewer < 8; viewer++) {
      assertThat(rig.open(handoff).admission).isInstanceOf(ViewerSeat.class);
    }

    assertThat(rig.open(handoff).admission).isEqualTo(ViewerRefusal.FULL);
  }
}
