package dev.usher.desktop.internal;

import dev.usher.UsherException;
import dev.usher.desktop.internal.rfb.Framebuffer;
import dev.usher.desktop.internal.rfb.ViewerConnection;
import dev.usher.desktop.internal.x11.DisplayConnection;
import dev.usher.desktop.internal.x11.SpareKeys;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.LiveView;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.handoff.internal.view.VncScreen;
import dev.usher.internal.Threads;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A desktop being shown to one client's viewers: a VNC connection each, and a thumbnail for when
 * they have none. The client hides both while one of its own viewers has control; this hides them
 * while a person has control through another client.
 */
final class DesktopView implements LiveView, VncScreen {
  private static final Logger LOG = LoggerFactory.getLogger(DesktopView.class);
  private static final int LEASE_MILLIS = 200;
  private static final int THUMBNAIL_MILLIS = 2000;
  private static final int SHRINK = 2;

  private final Set<ViewerConnection> connections = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService timer =
      Executors.newScheduledThreadPool(2, Threads.named("desktop-view"));
  private final DesktopLocks turns;
  private final BooleanSupplier fencedHere;
  private final Consumer<ViewUpdate> sink;
  private volatile boolean withheld;

  private DesktopView(DesktopLocks turns, BooleanSupplier fencedHere, Consumer<ViewUpdate> sink) {
    this.turns = turns;
    this.fencedHere = fencedHere;
    this.sink = sink;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The tasks catch what they can throw.
  static DesktopView open(
      DesktopLocks turns, BooleanSupplier fencedHere, Consumer<ViewUpdate> sink) {
    DesktopView view = new DesktopView(turns, fencedHere, sink);
    view.withheld = view.isTakenElsewhere();
    view.announce();
    view.timer.scheduleWithFixedDelay(view::followLease, 0, LEASE_MILLIS, TimeUnit.MILLISECONDS);
    view.timer.scheduleWithFixedDelay(view::thumbnail, 0, THUMBNAIL_MILLIS, TimeUnit.MILLISECONDS);
    return view;
  }

  private boolean isTakenElsewhere() {
    if (fencedHere.getAsBoolean()) {
      return false;
    }
    try {
      return turns.lease().read().taken() && !fencedHere.getAsBoolean();
    } catch (UsherException unreadable) {
      return true;
    }
  }

  private void followLease() {
    boolean now = isTakenElsewhere();
    if (now != withheld) {
      withheld = now;
      announce();
    }
    if (now) {
      connections.forEach(ViewerConnection::close);
    }
    connections.removeIf(connection -> !connection.isOpen());
  }

  private void announce() {
    sink.accept(new ViewUpdate.Desktop(turns.bot, withheld, this));
  }

  private void thumbnail() {
    try {
      if (!isTaken()) {
        BufferedImage screen = Framebuffer.read(turns.run.vncSocket());
        ByteBuffer jpeg = ByteBuffer.wrap(Framebuffer.encode(shrink(screen), "jpeg"));
        // A capture that a takeover overtook is dropped.
        if (!isTaken()) {
          sink.accept(new ViewUpdate.Picture(jpeg, screen.getWidth(), screen.getHeight()));
        }
      }
    } catch (IOException | UsherException e) {
      LOG.debug("No thumbnail, so the last one goes stale: {}", e.toString());
    }
  }

  private boolean isTaken() {
    return turns.lease().read().taken();
  }

  /** Samples pixels, since scaling through Java2D needs libraries that a headless JDK lacks. */
  private static BufferedImage shrink(BufferedImage screen) {
    BufferedImage small =
        new BufferedImage(
            screen.getWidth() / SHRINK, screen.getHeight() / SHRINK, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < small.getHeight(); y++) {
      for (int x = 0; x < small.getWidth(); x++) {
        small.setRGB(x, y, screen.getRGB(x * SHRINK, y * SHRINK));
      }
    }
    return small;
  }

  @Override
  public Connection connect(Consumer<Input> gate, Peer viewer) throws IOException {
    if (timer.isShutdown() || isTakenElsewhere()) {
      throw new IOException("The desktop is not being shown");
    }
    ViewerConnection connection =
        ViewerConnection.open(turns.run.vncSocket(), this::provideKey, gate, viewer);
    connections.add(connection);
    return connection;
  }

  /** A failure ends the connection, so that the rest of a paste is not typed after a gap. */
  private void provideKey(int keysym) throws IOException {
    try {
      new SpareKeys(turns.run).provide(keysym);
    } catch (IOException e) {
      sink.accept(
          new ViewUpdate.Notice("The desktop is not responding, so your text was cut short."));
      throw e;
    }
  }

  @Override
  public void send(Input input) {
    if (input instanceof Input.Relayed relayed && fencedHere.getAsBoolean()) {
      relayed.deliver().run();
    }
  }

  @Override
  public void releaseHeld() {
    connections.forEach(ViewerConnection::releaseHeld);
    // This is the last moment before an agent in another process may be let back in.
    try (DisplayConnection display = DisplayConnection.open(turns.run)) {
      display.clearSelections();
    } catch (IOException e) {
      LOG.debug("The desktop has gone, and its clipboard with it: {}", e.toString());
    }
  }

  @Override
  public void close() {
    timer.shutdown();
    connections.forEach(ViewerConnection::close);
  }
}
