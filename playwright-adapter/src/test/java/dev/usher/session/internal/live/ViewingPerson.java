package dev.usher.session.internal.live;

import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import dev.usher.Registration;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.Input.Action;
import dev.usher.handoff.internal.view.LiveView;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.DriverRig;
import dev.usher.session.internal.driver.router.DriverRig.Agent;
import dev.usher.session.internal.driver.router.SessionConnection;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.PageHandle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.imageio.ImageIO;

/** Someone at the far end of a live view, and the session around it. */
final class ViewingPerson implements LiveSurface.Host {
  final Agent agent;
  final LiveSurface surface = new LiveSurface(this);
  final List<ViewUpdate> seen = new CopyOnWriteArrayList<>();
  final Set<String> concealed = ConcurrentHashMap.newKeySet();
  final LiveView view;

  private ViewingPerson(Agent agent) {
    this.agent = agent;
    this.view = surface.show(seen::add);
  }

  static ViewingPerson watching(Agent agent) {
    return new ViewingPerson(agent);
  }

  static ViewingPerson holding(Agent agent) {
    ViewingPerson person = new ViewingPerson(agent);
    person.surface.fence();
    return person;
  }

  /** Waits until the newest sight of a kind passes a test. */
  <T extends ViewUpdate> T sees(Class<T> kind, Predicate<T> test) {
    Class<?> family =
        ViewUpdate.Prompt.class.isAssignableFrom(kind) ? ViewUpdate.Prompt.class : kind;
    Supplier<Optional<T>> newest =
        () ->
            seen.stream()
                .filter(family::isInstance)
                .reduce((older, newer) -> newer)
                .filter(kind::isInstance)
                .map(kind::cast)
                .filter(test);
    return await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .atMost(DriverRig.PATIENCE)
        .until(newest::get, Optional::isPresent)
        .orElseThrow();
  }

  <T extends ViewUpdate> T sees(Class<T> kind) {
    return sees(kind, any -> true);
  }

  List<ViewUpdate.Field> seesFields(int count) {
    return sees(ViewUpdate.Form.class, form -> form.fields().size() == count).fields();
  }

  /**
   * Waits until the picture shows the blue frame that a field is in. Its fields are known sooner,
   * but a click reaches another site's frame only once the browser has drawn it.
   */
  void seesBlueFrameAround(ViewUpdate.Box field) {
    sees(
        ViewUpdate.Picture.class,
        picture -> {
          BufferedImage image = image(picture);
          double scale = (double) image.getWidth() / picture.width();
          int x = (int) (scale * (field.x() + field.width() / 2));
          int y = (int) (scale * (field.y() + field.height() + 16));
          return (image.getRGB(x, y) & 0x808080) == 0x000080;
        });
  }

  static BufferedImage image(ViewUpdate.Picture picture) {
    byte[] jpeg = new byte[picture.jpeg().remaining()];
    picture.jpeg().duplicate().get(jpeg);
    try {
      return ImageIO.read(new ByteArrayInputStream(jpeg));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void send(Input... inputs) {
    List.of(inputs).forEach(view::send);
  }

  void mouse(Action action, double x, double y) {
    send(new Input.Pointer(action, x, y, 0, 1, 0));
  }

  void click(double x, double y) {
    List.of(Action.MOVE, Action.DOWN, Action.UP).forEach(action -> mouse(action, x, y));
  }

  void click(ViewUpdate.Box box) {
    click(box.x() + box.width() / 2, box.y() + box.height() / 2);
  }

  void click(String selector) {
    JsonObject box =
        agent
            .inPage(
                "() => document.querySelector('" + selector + "').getBoundingClientRect().toJSON()")
            .getAsJsonObject();
    click(box.get("x").getAsDouble() + 8, box.get("y").getAsDouble() + 8);
  }

  void press(String key, int keyCode, int modifiers) {
    send(
        new Input.Key(Action.DOWN, key, "", keyCode, modifiers),
        new Input.Key(Action.UP, key, "", keyCode, modifiers));
  }

  /** As a phone's keyboard does, with no key codes. */
  void type(String text) {
    text.codePoints().forEach(character -> press(Character.toString(character), 0, 0));
  }

  /** Evaluates an expression in the staged page once the queued input has landed. */
  String reads(String expression) {
    surface.takeover().ifPresent(Takeover::drain);
    return agent.inPage("async () => String(await (" + expression + "))").getAsString();
  }

  @Override
  public SessionConnection link() {
    return agent.link();
  }

  @Override
  public Optional<PageHandle> frontPage() {
    return BrowserHandle.of(agent.link()).pages().stream()
        .filter(page -> page.id().equals(agent.remote().guid()))
        .findAny();
  }

  @Override
  public String tenant() {
    return "default";
  }

  @Override
  public Optional<Boolean> loggedIn() {
    return Optional.of(agent.inPage("() => document.title === 'In'").getAsBoolean());
  }

  @Override
  public void conceal(Secret value) {
    concealed.add(value.reveal());
  }

  @Override
  public void close() {
    agent.link().close();
  }

  @Override
  public Registration onClose(Runnable action) {
    CompletableFuture<Void> run = agent.link().ended().thenRun(action);
    return () -> run.cancel(false);
  }
}
