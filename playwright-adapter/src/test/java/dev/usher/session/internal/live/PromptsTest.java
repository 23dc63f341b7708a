package dev.usher.session.internal.live;

import static dev.usher.session.internal.driver.router.DriverRig.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.Cdp;
import dev.usher.session.internal.driver.router.DriverRig;
import dev.usher.session.internal.driver.router.DriverRig.Agent;
import dev.usher.session.internal.driver.router.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PromptsTest {
  @RegisterExtension static final DriverRig RIG = new DriverRig();

  private static final String ASK_FOR_PASSKEY =
      "navigator.credentials.get({publicKey: {challenge: new Uint8Array(16)}}).catch(e => document.title = e.name)";

  @Test
  void dialogsAreShownAndAnswered() {
    ViewingPerson person =
        ViewingPerson.holding(
            RIG.open(
                "<button onclick='alert(\"Hi\"); document.title = confirm(\"Sure?\") + prompt(\"Name?\", \"x\")'>Go</button>"));
    person.click("button");

    ViewUpdate.Dialog alert = person.sees(ViewUpdate.Dialog.class);
    assertThat(alert).isEqualTo(new ViewUpdate.Dialog(alert.id(), "alert", "Hi", ""));
    person.send(new Input.Answer(alert.id(), true, Secret.of("")));
    ViewUpdate.Dialog confirm =
        person.sees(ViewUpdate.Dialog.class, dialog -> dialog.kind().equals("confirm"));
    person.send(
        new Input.Answer(alert.id(), true, Secret.of("")),
        new Input.Answer(confirm.id(), false, Secret.of("")));
    ViewUpdate.Dialog prompt =
        person.sees(ViewUpdate.Dialog.class, dialog -> dialog.defaultText().equals("x"));
    person.send(new Input.Answer(prompt.id(), true, Secret.of("Ada")));

    person.sees(ViewUpdate.NoPrompt.class);
    assertThat(person.reads("document.title")).isEqualTo("falseAda");
  }

  @Test
  void dialogThatTheAgentLeftOpenIsShown() {
    Agent agent =
        RIG.open(
            "<button onclick='document.title = confirm(\"Pay?\")'>Pay</button><select><option>A</select>");
    agent.page().onDialog(dialog -> {});
    var click = RIG.start(() -> agent.page().click("button"));
    DriverRig.eventually(() -> !agent.control().openDialogs().isEmpty());

    ViewingPerson person = ViewingPerson.holding(agent);
    person.send(new Input.Answer(person.sees(ViewUpdate.Dialog.class).id(), true, Secret.of("")));

    assertThat(person.reads("document.title")).isEqualTo("true");
    DriverRig.assertFails(ErrorCode.HUMAN_HAS_CONTROL, "outcome is unknown", () -> get(click));
  }

  @Test
  void handBackWithADialogOpenLeavesAUsablePage() {
    Agent agent = RIG.open("<button onclick='document.title = confirm()'>Go</button>");
    ViewingPerson person = ViewingPerson.holding(agent);
    person.send(new Input.Resize(390, 700, 1));
    person.click("button");
    person.sees(ViewUpdate.Dialog.class);

    person.surface.unfence();

    assertThat(agent.page().evaluate("document.title + innerWidth")).isEqualTo("false1280");
    person.sees(ViewUpdate.NoPrompt.class);
  }

  @Test
  void optionsOfASelectCanBeChosenAlsoOnALaterPage() {
    String html =
        "<select aria-label=Size onchange='document.title = value'><option>S<option disabled>M<optgroup><option>L</select>";
    RIG.site().page("/later", html);
    ViewingPerson person = ViewingPerson.holding(RIG.open(html));

    person.click("select");
    ViewUpdate.Choice list = person.sees(ViewUpdate.Choice.class);
    assertThat(list.label()).isEqualTo("Size");
    assertThat(list.options())
        .containsExactly(
            new ViewUpdate.Option("S", "", true, false),
            new ViewUpdate.Option("M", "", false, true),
            new ViewUpdate.Option("L", "", false, false));
    person.send(new Input.Choose(list.id(), 2));
    assertThat(person.reads("document.title")).isEqualTo("L");
    person.sees(ViewUpdate.NoPrompt.class);

    person.agent.person("goto", "url", RIG.site().url("/later"));
    person.press("Tab", 9, 0);
    person.type(" ");
    person.send(new Input.Choose(person.sees(ViewUpdate.Choice.class).id(), 1));
    person.sees(ViewUpdate.NoPrompt.class);
    assertThat(person.reads("document.querySelector('select').value")).isEqualTo("S");
  }

  @Test
  void fileChooserIsShownAndCanBeAnsweredOrDismissed() {
    ViewingPerson person =
        ViewingPerson.holding(
            RIG.open(
                "<input id=pick type=file accept=.txt multiple oncancel='document.title = \"none\"'>"));

    person.click("input");
    ViewUpdate.FileChooser first = person.sees(ViewUpdate.FileChooser.class);
    person.send(new Input.Upload(first.id(), List.of()));
    assertThat(person.reads("document.title")).isEqualTo("none");

    person.click("input");
    ViewUpdate.FileChooser second =
        person.sees(ViewUpdate.FileChooser.class, chooser -> !chooser.equals(first));
    person.send(
        new Input.Upload(
            second.id(),
            List.of(new Input.File("id.txt", "text/plain", UTF_8.encode("passport")))));

    assertThat(second).isEqualTo(new ViewUpdate.FileChooser(second.id(), true, ".txt"));
    assertThat(person.reads("pick.files[0].name + await pick.files[0].text()"))
        .isEqualTo("id.txtpassport");
  }

  /** A page on a host that can have passkeys, with a key that is never touched. */
  private static Agent withUntouchedKey() {
    RIG.site().page("/login", "<button onclick='" + ASK_FOR_PASSKEY + "'>Passkey</button>");
    Agent agent = RIG.open("");
    agent.page().navigate("http://localhost:" + RIG.site().port() + "/login");
    Cdp cdp = get(agent.control().cdp(agent.remote()));
    get(cdp.send("WebAuthn.enable", new JsonObject()));
    JsonObject key =
        Json.object(
            "protocol",
            "ctap2",
            "transport",
            "usb",
            "hasResidentKey",
            true,
            "hasUserVerification",
            true,
            "automaticPresenceSimulation",
            false);
    get(cdp.send("WebAuthn.addVirtualAuthenticator", Json.object("options", key)));
    return agent;
  }

  @Test
  void passkeyRequestIsCancelledAndThePersonTold() {
    ViewingPerson person = ViewingPerson.holding(withUntouchedKey());

    person.click("button");

    assertThat(person.sees(ViewUpdate.Notice.class).text()).contains("passkey");
    assertThat(person.reads("document.title")).isEqualTo("NotAllowedError");
  }

  @Test
  void passkeyRequestFromBeforeTheTakeoverIsCancelledToo() {
    Agent agent = withUntouchedKey();
    agent.page().click("button");
    assertThat(agent.page().title()).isEmpty();

    ViewingPerson person = ViewingPerson.holding(agent);

    agent.awaitInPage("() => document.title !== ''");
    assertThat(person.reads("document.title")).isEqualTo("AbortError");
  }

  @Test
  void handBackLeavesNothingInThePage() {
    Agent agent = RIG.open("<select><option>A</select>");
    String traces =
        """
        () => [String(navigator.credentials.get), Object.keys(window).filter(name => /^__[0-9a-f]{32}$/.test(name)),
          document.querySelector('select').dispatchEvent(new MouseEvent('mousedown', {cancelable: true}))].join()""";
    Object before = agent.page().evaluate(traces);
    ViewingPerson person = ViewingPerson.holding(agent);
    assertThat(agent.inPage(traces).getAsString()).isNotEqualTo(before);

    person.surface.unfence();

    assertThat(agent.page().evaluate(traces)).isEqualTo(before);
    agent.page().reload();
    assertThat(agent.page().evaluate(traces)).isEqualTo(before);
  }
}
