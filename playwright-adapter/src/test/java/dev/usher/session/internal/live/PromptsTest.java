package dev.usher.session.internal.live;

import static dev.usher.session.internal.driver.Rig.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.Sight;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.Cdp;
import dev.usher.session.internal.driver.Json;
import dev.usher.session.internal.driver.Rig;
import dev.usher.session.internal.driver.Rig.Agent;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PromptsTest {
  @RegisterExtension static final Rig RIG = new Rig();

  private static final String ASK_FOR_PASSKEY =
      "navigator.credentials.get({publicKey: {challenge: new Uint8Array(16)}}).catch(e => document.title = e.name)";

  @Test
  void dialogsAreShownAndAnswered() {
    Person person =
        Person.holding(
            RIG.open(
                "<button onclick='alert(\"Hi\"); document.title = confirm(\"Sure?\") + prompt(\"Name?\", \"x\")'>Go</button>"));
    person.click("button");

    Sight.Dialog alert = person.sees(Sight.Dialog.class);
    assertThat(alert).isEqualTo(new Sight.Dialog(alert.id(), "alert", "Hi", ""));
    person.send(new Input.Answer(alert.id(), true, Secret.of("")));
    Sight.Dialog confirm =
        person.sees(Sight.Dialog.class, dialog -> dialog.kind().equals("confirm"));
    person.send(
        new Input.Answer(alert.id(), true, Secret.of("")),
        new Input.Answer(confirm.id(), false, Secret.of("")));
    Sight.Dialog prompt =
        person.sees(Sight.Dialog.class, dialog -> dialog.defaultText().equals("x"));
    person.send(new Input.Answer(prompt.id(), true, Secret.of("Ada")));

    person.sees(Sight.NoPrompt.class);
    assertThat(person.reads("document.title")).isEqualTo("falseAda");
  }

  @Test
  void dialogThatTheAgentLeftOpenIsShown() {
    Agent agent =
        RIG.open(
            "<button onclick='document.title = confirm(\"Pay?\")'>Pay</button><select><option>A</select>");
    agent.page().onDialog(dialog -> {});
    var click = RIG.start(() -> agent.page().click("button"));
    Rig.eventually(() -> !agent.library().openDialogs().isEmpty());

    Person person = Person.holding(agent);
    person.send(new Input.Answer(person.sees(Sight.Dialog.class).id(), true, Secret.of("")));

    assertThat(person.reads("document.title")).isEqualTo("true");
    Rig.assertFails(ErrorCode.HUMAN_HAS_CONTROL, "outcome is unknown", () -> get(click));
  }

  @Test
  void handBackWithADialogOpenLeavesAUsablePage() {
    Agent agent = RIG.open("<button onclick='document.title = confirm()'>Go</button>");
    Person person = Person.holding(agent);
    person.send(new Input.Resize(390, 700, 1));
    person.click("button");
    person.sees(Sight.Dialog.class);

    person.surface.unfence();

    assertThat(agent.page().evaluate("document.title + innerWidth")).isEqualTo("false1280");
    person.sees(Sight.NoPrompt.class);
  }

  @Test
  void optionsOfASelectCanBeChosenAlsoOnALaterPage() {
    String html =
        "<select aria-label=Size onchange='document.title = value'><option>S<option disabled>M<optgroup><option>L</select>";
    RIG.site().page("/later", html);
    Person person = Person.holding(RIG.open(html));

    person.click("select");
    Sight.Choice list = person.sees(Sight.Choice.class);
    assertThat(list.label()).isEqualTo("Size");
    assertThat(list.options())
        .containsExactly(
            new Sight.Option("S", true, false),
            new Sight.Option("M", false, true),
            new Sight.Option("L", false, false));
    person.send(new Input.Choose(list.id(), 2));
    assertThat(person.reads("document.title")).isEqualTo("L");
    person.sees(Sight.NoPrompt.class);

    person.agent.person("goto", "url", RIG.site().url("/later"));
    person.press("Tab", 9, 0);
    person.type(" ");
    person.send(new Input.Choose(person.sees(Sight.Choice.class).id(), 1));
    person.sees(Sight.NoPrompt.class);
    assertThat(person.reads("document.querySelector('select').value")).isEqualTo("S");
  }

  @Test
  void fileChooserIsShownAndCanBeAnsweredOrDismissed() {
    Person person =
        Person.holding(
            RIG.open(
                "<input id=pick type=file accept=.txt multiple oncancel='document.title = \"none\"'>"));

    person.click("input");
    Sight.FileChooser first = person.sees(Sight.FileChooser.class);
    person.send(new Input.Upload(first.id(), List.of()));
    assertThat(person.reads("document.title")).isEqualTo("none");

    person.click("input");
    Sight.FileChooser second =
        person.sees(Sight.FileChooser.class, chooser -> !chooser.equals(first));
    person.send(
        new Input.Upload(
            second.id(),
            List.of(new Input.File("id.txt", "text/plain", UTF_8.encode("passport")))));

    assertThat(second).isEqualTo(new Sight.FileChooser(second.id(), true, ".txt"));
    assertThat(person.reads("pick.files[0].name + await pick.files[0].text()"))
        .isEqualTo("id.txtpassport");
  }

  /** A page on a host that can have passkeys, with a key that is never touched. */
  private static Agent withUntouchedKey() {
    RIG.site().page("/login", "<button onclick='" + ASK_FOR_PASSKEY + "'>Passkey</button>");
    Agent agent = RIG.open("");
    agent.page().navigate("http://localhost:" + RIG.site().port() + "/login");
    Cdp cdp = get(agent.library().cdp(agent.remote()));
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
    Person person = Person.holding(withUntouchedKey());

    person.click("button");

    assertThat(person.sees(Sight.Notice.class).text()).contains("passkey");
    assertThat(person.reads("document.title")).isEqualTo("NotAllowedError");
  }

  @Test
  void passkeyRequestFromBeforeTheTakeoverIsCancelledToo() {
    Agent agent = withUntouchedKey();
    agent.page().click("button");
    assertThat(agent.page().title()).isEmpty();

    Person person = Person.holding(agent);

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
    Person person = Person.holding(agent);
    assertThat(agent.inPage(traces).getAsString()).isNotEqualTo(before);

    person.surface.unfence();

    assertThat(agent.page().evaluate(traces)).isEqualTo(before);
    agent.page().reload();
    assertThat(agent.page().evaluate(traces)).isEqualTo(before);
  }
}
