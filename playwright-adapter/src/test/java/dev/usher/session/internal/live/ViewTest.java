package dev.usher.session.internal.live;

import static dev.usher.session.internal.live.ViewingPerson.image;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.net.Origin;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.DriverRig;
import dev.usher.session.internal.driver.router.DriverRig.Agent;
import dev.usher.session.internal.driver.router.RemoteObject;
import dev.usher.testing.TestSite;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ViewTest {
  @RegisterExtension static final DriverRig RIG = new DriverRig();

  private static Predicate<ViewUpdate.Picture> mostly(String color) {
    return picture -> {
      BufferedImage image = image(picture);
      int pixel = image.getRGB(image.getWidth() / 2, image.getHeight() / 2) & 0x808080;
      return pixel == Map.of("red", 0x800000, "blue", 0x000080).get(color);
    };
  }

  @Test
  void watcherSeesAPageAtRestAndThenItsChanges() {
    Agent agent = RIG.open("<title>Staged</title><body bgcolor=red>");
    ViewingPerson person = ViewingPerson.watching(agent);

    ViewUpdate.Picture picture = person.sees(ViewUpdate.Picture.class, mostly("red"));
    ViewUpdate.Tabs tabs =
        person.sees(ViewUpdate.Tabs.class, shown -> shown.tabs().get(0).title().equals("Staged"));
    assertThat(List.of(picture.width(), picture.height())).containsExactly(1280, 720);
    assertThat(tabs.tabs().get(0).origin()).isEqualTo(RIG.site().url());
    assertThat(tabs.scripted()).isFalse();

    agent.page().evaluate("document.body.bgColor = 'blue'");
    person.sees(ViewUpdate.Picture.class, mostly("blue"));
    person.sees(ViewUpdate.Tabs.class, ViewUpdate.Tabs::scripted);
  }

  @Test
  void pulsesComeOnlyFromAPageThatAnswers() {
    CompletableFuture<Void> stuck = new CompletableFuture<>();
    CompletableFuture<Void> freed = new CompletableFuture<>();
    RIG.site()
        .on(
            "/hold",
            exchange -> {
              stuck.complete(null);
              Futures.settles(freed, DriverRig.PATIENCE);
              TestSite.reply(exchange, 200, "text/plain", "");
            });
    Agent agent = RIG.open("<title>Stuck</title>");
    agent.inPage(
        "() => { setTimeout(() => { const x = new XMLHttpRequest(); x.open('GET', '/hold', false); x.send(); }); }");
    DriverRig.get(stuck);

    ViewingPerson person = ViewingPerson.watching(agent);
    person.sees(ViewUpdate.Tabs.class, tabs -> tabs.tabs().get(0).title().equals("Stuck"));
    assertThat(person.seen).noneMatch(ViewUpdate.Pulse.class::isInstance);

    freed.complete(null);
    person.sees(ViewUpdate.Pulse.class);
  }

  @Test
  void viewFollowsAPopupAndReturnsWhenItCloses() {
    try (TestSite provider = new TestSite()) {
      provider.page(
          "/",
          "<body bgcolor=blue onclick='opener.postMessage(\"In\", \"*\"); window.close()' style='height:100vh'>");
      ViewingPerson person =
          ViewingPerson.holding(
              RIG.open(
                  "<body bgcolor=red><button onclick='window.open(\""
                      + provider.url()
                      + "\")'>Sign in with</button><script>onmessage = e => document.title = e.data</script>"));
      person.send(new Input.Resize(390, 700, 3));

      person.click("button");
      person.sees(ViewUpdate.Picture.class, mostly("blue").and(picture -> picture.width() == 390));
      ViewUpdate.Tabs tabs = person.sees(ViewUpdate.Tabs.class, shown -> shown.tabs().size() == 2);
      assertThat(tabs.front()).isEqualTo(tabs.tabs().get(1).id());
      assertThat(person.surface.site()).contains(Origin.of(provider.url()));

      person.click(100, 100);
      person.sees(ViewUpdate.Picture.class, mostly("red"));
      person.agent.awaitInPage("() => document.title === 'In'");
      assertThat(person.surface.site()).contains(Origin.of(RIG.site().url()));
      assertThat(person.surface.stagedPageOpen()).isTrue();
    }
  }

  @Test
  void tabsCanBeShownAndClosedButNotTheLast() {
    Agent agent = RIG.open("<body bgcolor=red>");
    agent.page().context().newPage().setContent("<body bgcolor=blue>");
    ViewingPerson person = ViewingPerson.holding(agent);
    List<ViewUpdate.Tab> tabs = person.sees(ViewUpdate.Tabs.class).tabs();
    person.sees(ViewUpdate.Picture.class, mostly("red"));

    person.send(new Input.ShowTab(tabs.get(1).id()));
    person.sees(ViewUpdate.Picture.class, mostly("blue"));
    person.send(new Input.CloseTab(tabs.get(0).id()), new Input.CloseTab(tabs.get(1).id()));
    person.surface.takeover().orElseThrow().inputs.drain();

    assertThat(agent.control().pages())
        .extracting(RemoteObject::guid)
        .containsExactly(tabs.get(1).id());
    assertThat(person.surface.stagedPageOpen()).isFalse();
  }

  @Test
  void anotherSessionsTabCannotBeNamed() {
    Agent other = RIG.open("");
    ViewingPerson person = ViewingPerson.holding(RIG.open(""));
    DriverRig.get(person.agent.remote().parent().call("newPage", new JsonObject()));

    person.send(
        new Input.ShowTab(other.remote().guid()), new Input.CloseTab(other.remote().guid()));
    person.reads("0");

    assertThat(other.remote().isAlive()).isTrue();
    assertThat(person.surface.front()).isNotEqualTo(Optional.of(other.remote()));
  }

  @Test
  void backAndReloadWork() {
    RIG.site().page("/next", "<title>Next</title>");
    ViewingPerson person =
        ViewingPerson.holding(
            RIG.open(
                "<title>First</title><a href=/next>Next page</a><script>sessionStorage.loads = +(sessionStorage.loads ?? 0) + 1</script>"));
    person.click("a");
    person.agent.awaitInPage("() => document.title === 'Next'");

    person.send(new Input.Back());
    person.agent.awaitInPage("() => sessionStorage.loads === '2'");
    person.send(new Input.Reload());
    person.agent.awaitInPage("() => sessionStorage.loads === '3'");

    assertThat(person.reads("document.title")).isEqualTo("First");
  }

  @Test
  void phoneGetsASharpPictureAndItsTapsStillLand() throws IOException {
    String otherSite = "http://localhost:" + RIG.site().port();
    RIG.site()
        .page(
            "/card",
            "<body bgcolor=blue><p style='height:60px'></p><input name=framed oninput='parent.postMessage(value, \"*\")'>");
    RIG.site()
        .page(
            "/pay",
            "<body style='height:3000px'><h1>Pay</h1><iframe src="
                + RIG.site().url("/card")
                + "></iframe><script>onmessage = e => document.title = e.data</script>");
    Agent agent = RIG.open("", new Browser.NewContextOptions().setViewportSize(390, 700));
    ViewingPerson person = ViewingPerson.holding(agent);
    person.send(new Input.Resize(390, 700, 3));
    person.reads("0");
    agent.person("goto", "url", otherSite + "/pay");

    ViewUpdate.Box box = person.seesFields(1).get(0).box();
    person.seesBlueFrameAround(box);
    person.click(box);
    person.type("tapped");
    agent.awaitInPage("() => document.title === 'tapped'");
    ViewUpdate.Picture picture =
        person.sees(ViewUpdate.Picture.class, shown -> image(shown).getWidth() == 780);
    assertThat(List.of(picture.width(), picture.height())).containsExactly(390, 700);
    person.send(new Input.Wheel(350, 600, 0, 300));
    agent.awaitInPage("() => scrollY > 0");
    assertThat(person.reads("[innerWidth, scrollY]")).isEqualTo("390,300");

    person.surface.unfence();
    agent.page().locator("iframe").contentFrame().locator("input").click();
    assertThat(ImageIO.read(new ByteArrayInputStream(agent.page().screenshot())).getWidth())
        .isEqualTo(390);
    person.sees(
        ViewUpdate.Picture.class, shown -> image(shown).getWidth() == 390 && shown.height() == 700);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void viewportFitsTheHolderAndIsRestored(boolean fixed) {
    Browser.NewContextOptions options = new Browser.NewContextOptions();
    Agent agent =
        RIG.open("", fixed ? options.setViewportSize(1000, 640) : options.setViewportSize(null));
    Object before = agent.page().evaluate("innerWidth + 'x' + innerHeight");
    ViewingPerson person = ViewingPerson.holding(agent);

    person.send(new Input.Resize(390, 700, 3));
    person.sees(
        ViewUpdate.Picture.class, picture -> picture.width() == 390 && picture.height() == 700);
    person.surface.unfence();

    agent.page().waitForFunction("size => innerWidth + 'x' + innerHeight === size", before);
    assertThat(agent.page().viewportSize() == null ? 0 : agent.page().viewportSize().width)
        .isEqualTo(fixed ? 1000 : 0);
  }
}
