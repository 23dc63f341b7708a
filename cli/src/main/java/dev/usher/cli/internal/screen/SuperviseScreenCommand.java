package dev.usher.cli.internal.screen;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.serve.GatewayOptions;
import dev.usher.cli.internal.supervisor.Supervision;
import dev.usher.desktop.Desktop;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.internal.HandoffAccess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The detached process behind {@code usher screen start}. It lasts as long as its desktop. */
@Command(name = "supervise", hidden = true)
final class SuperviseScreenCommand implements Subcommand {
  @Mixin final Bot bot = new Bot();
  @Mixin final GatewayOptions options = new GatewayOptions();

  @Override
  public void run(Invocation usher) throws IOException, InterruptedException {
    Optional<Supervision> claimed = Supervision.claim(bot.supervisorFolder(usher));
    if (claimed.isEmpty()) {
      return;
    }
    Supervision supervision = usher.own(claimed.get());
    Gateway gateway = usher.own(options.builder(usher).start());
    Desktop desktop = usher.own(bot.desktop(usher));
    desktop.start();
    HandoffClient people =
        usher.own(
            HandoffClient.builder(gateway).store(usher.store()).tenant(usher.tenant()).build());
    people.announce(desktop);
    Path socket = usher.scratchFolder().resolve("links");
    usher.own(
        new WatchLinkSocket(
            socket,
            mayControl ->
                (mayControl ? people.watchAllowingTakeover(desktop) : people.watch(desktop))
                    .link()));

    CountDownLatch ended = new CountDownLatch(1);
    HandoffAccess.control(desktop).onClose(ended::countDown);
    supervision.ready(
        Map.of(Bot.SOCKET, socket.toString(), Bot.VIEWER, gateway.publicUrl().toString()));
    ended.await();
  }
}
