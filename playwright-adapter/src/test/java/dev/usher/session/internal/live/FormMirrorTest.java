package dev.usher.session.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.handoff.internal.view.ViewUpdate.Field;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.DriverRig;
import dev.usher.session.internal.driver.router.DriverRig.Agent;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FormMirrorTest {
  @RegisterExtension static final DriverRig RIG = new DriverRig();

  private static Input fill(List<Field> fields, String... values) {
    return new Input.Fill(
        IntStream.range(0, values.length)
            .mapToObj(i -> new Input.Entry(fields.get(i).id(), Secret.of(values[i])))
            .toList());
  }

  @Test
  void fieldsAreDescribedAndSecretsNeverPrefilled() {
    ViewingPerson person =
        ViewingPerson.holding(
            RIG.open(
                """
        <label>Your name <input name=user_name value=ada></label>
        <label for=p>Password</label><input id=p type=password value=hunter2>
        <input name=totp inputmode=numeric placeholder="6 digits" value=123456>
        <span id=c>Card</span><input aria-labelledby=c autocomplete="billing cc-number" value=4242>
        <label>Country <select><option>Peru<option selected>Chad</select></label>
        <label><input type=checkbox checked style="display:none"> Remember me</label>
        <input type=hidden><input disabled><input readonly><input hidden><input type=submit>
        <input style="position:absolute;left:-9999px">"""));

    assertThat(person.seesFields(6))
        .extracting(
            Field::label,
            Field::type,
            Field::autocomplete,
            Field::inputMode,
            Field::value,
            Field::secret)
        .containsExactly(
            tuple("Your name", "text", "username", "", "ada", false),
            tuple("Password", "password", "current-password", "", "", true),
            tuple("6 digits", "text", "one-time-code", "numeric", "", true),
            tuple("Card", "text", "billing cc-number", "", "", true),
            tuple("Country", "select", "", "", "1", false),
            tuple("Remember me", "checkbox", "", "", "true", false));
  }

  @Test
  void passwordStaysSecretWhenThePageShowsIt() {
    ViewingPerson person =
        ViewingPerson.holding(RIG.open("<input id=x type=password value=hunter2>"));
    person.seesFields(1);

    person.reads("x.type = 'text', document.body.append(document.createElement('input'))");

    assertThat(person.seesFields(2).get(0).value()).isEmpty();
  }

  @Test
  void fieldsInFramesAndShadowRootsAreListedInOrderAndCanBeFilledOrTapped() {
    String card = "<body bgcolor=blue><input name=framed oninput='parent.postMessage(value, `*`)'>";
    RIG.site().page("/card", card);
    String otherSite = "http://localhost:" + RIG.site().port();
    ViewingPerson person =
        ViewingPerson.holding(
            RIG.open(
                """
        <input name=first><p style="height:90px"></p>
        <iframe src="%s/card" style="margin-left:200px;border:30px solid;padding:20px"></iframe>
        <iframe hidden srcdoc="<input name=unseen>"></iframe>
        <div id=host><template shadowrootmode=open><input name=shadowed><slot></slot></template><input name=slotted></div>
        <script>onmessage = e => document.title = e.data</script>"""
                    .formatted(otherSite)));

    List<Field> fields = person.seesFields(4);
    assertThat(fields)
        .extracting(Field::label, Field::origin)
        .containsExactly(
            tuple("first", RIG.site().url()),
            tuple("framed", otherSite),
            tuple("shadowed", RIG.site().url()),
            tuple("slotted", RIG.site().url()));

    person.send(fill(fields, "1", "2", "3"));
    person.type("!");
    assertThat(person.reads("host.shadowRoot.querySelector('input').value")).isEqualTo("3!");
    person.seesBlueFrameAround(fields.get(1).box());
    person.click(fields.get(1).box());
    person.type("?");
    person.agent.awaitInPage("() => document.title === '2?'");
  }

  @Test
  void fillSetsEveryKindOfFieldAsRealInput() {
    ViewingPerson person =
        ViewingPerson.holding(
            RIG.open(
                """
        <form id=form><input name=a value=old oninput="document.title = event.isTrusted"><textarea name=b></textarea>
        <select name=c><option>x<option>y</select><input type=checkbox name=d><input type=date name=e>
        <input type=number name=f></form>"""));

    person.send(
        fill(person.seesFields(6), "né <b>", "two\nlines", "1", "true", "2031-02-03", "many"));

    assertThat(person.reads("[document.title, ...new FormData(form).values()].join('|')"))
        .isEqualTo("true|né <b>|two\nlines|y|on|2031-02-03|");
    assertThat(person.sees(ViewUpdate.Notice.class).text())
        .contains("\"f\"")
        .doesNotContain("many");
  }

  @Test
  void valueMeantForOneDocumentNeverReachesTheNext() {
    RIG.site().page("/other", "<input id=field name=other>");
    ViewingPerson person = ViewingPerson.holding(RIG.open("<input type=password>"));
    List<Field> old = person.seesFields(1);

    person.agent.person("goto", "url", RIG.site().url("/other"));
    person.send(fill(old, "hunter2"));
    person.sees(
        ViewUpdate.Form.class,
        form -> form.fields().stream().anyMatch(field -> field.label().equals("other")));
    person.send(fill(old, "hunter2"));

    assertThat(person.reads("field.value")).isEmpty();
  }

  @Test
  void secretsThePersonLeftAreWithheldFromTheAgent() {
    Agent agent =
        RIG.open(
            "<input name=user><input type=password><input autocomplete=one-time-code onchange='this.remove()'>");
    ViewingPerson person = ViewingPerson.holding(agent);
    List<Field> fields = person.seesFields(3);
    person.click(fields.get(2).box());
    person.type("135790");
    person.click(fields.get(1).box());
    person.type("hunter2");
    person.send(fill(fields, "ada"));
    person.surface.loggedIn();

    person.surface.unfence();

    assertThat(person.concealed).containsExactlyInAnyOrder("hunter2", "135790");
    assertThat(agent.page().inputValue("[type=password]")).isEqualTo("********");
    assertThat(agent.page().inputValue("[name=user]")).isEqualTo("ada");
    person.seesFields(0);
  }
}
