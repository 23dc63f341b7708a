package dev.usher.acceptance.takeover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import com.microsoft.playwright.options.SelectOption;
import dev.usher.internal.Resources;
import dev.usher.testing.TestPerson;
import java.net.URLDecoder;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same steps on a site directly and through the live view send the server the same thing. */
class OwnBrowserParityTest extends TakeoverFixture {
  /** Does the steps both ways, and returns the one post that each made. */
  private String bothWays(String device, Consumer<TestPerson> direct, Consumer<TestPerson> inView) {
    boolean phone = device.equals("phone");
    direct.accept((phone ? onPhone() : atDesktop()).open(site.url("/")));
    awaitPosts(1);
    stageAt(site.url("/"));
    TestPerson person = (phone ? onPhone() : atDesktop()).open(ask()).takeOver();
    inView.accept(withFields(person));
    awaitPosts(2);
    handBack(person);

    List<String> posts = received.stream().map(body -> URLDecoder.decode(body, UTF_8)).toList();
    assertThat(posts).as("directly, then in the view").containsExactly(posts.get(0), posts.get(0));
    return posts.get(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"desktop", "phone"})
  void codesPastesSlidersAndEditors(String device) {
    serve(Resources.text(TakeoverFixture.class, "checkout.html"));
    Consumer<TestPerson> steps =
        person ->
            new Gestures(person)
                .press(25, 25)
                .paste("123 456")
                .press(25, 75)
                .type("654321")
                .press(150, 125)
                .paste("Пароль 👩‍🚀 two\nlines, and too long\n")
                .slide(8, 290, 175)
                .press(150, 275)
                .type("Hi ")
                .compose("there")
                .press(150, 325);

    assertThat(bothWays(device, steps, steps).replaceAll("&(pasted|keyed)=", ""))
        .startsWith("pasted=123456654321&note=Пароль 👩‍🚀 two lines")
        .contains("&level=10&")
        .containsPattern("&message=Hi.there&pastes=2$");
  }

  @ParameterizedTest
  @ValueSource(strings = {"desktop", "phone"})
  void listsDatesAndAFileThatIsSentAtOnce(String device) {
    serve(
        """
        <form method=post action=/sent>
        <select class=row name=account aria-label=Account>
          <optgroup label=Personal><option value=p>Savings</optgroup>
          <optgroup label=Business><option value=b>Savings</optgroup></select>
        <input class=row name=day type=date aria-label=Day>
        <input class=row id=file type=file>
        <button class=row onclick="size.value = file.files[0]?.size">Send</button>
        <input type=hidden name=size id=size></form>""");
    FilePayload scan = new FilePayload("scan.pdf", "application/pdf", new byte[3 << 20]);

    String sent =
        bothWays(
            device,
            person -> {
              Gestures hands = new Gestures(person);
              // The browser's own list and calendar are out of a test's reach.
              person.page().selectOption("select", "b");
              person.page().fill("[name=day]", "2031-02-03");
              hands.pressForFiles(30, 110).setFiles(scan);
              hands.press(30, 175);
            },
            person -> {
              Gestures hands = new Gestures(person).press(30, 25);
              person.page().locator("#prompt fieldset:has-text('Business') button").click();
              hands.press(288, 75);
              person.page().locator("#prompt [type=date]").fill("2031-02-03");
              person.button("OK").click();
              hands.press(30, 110);
              person.page().locator("#prompt [type=file]").setInputFiles(scan);
              hands.press(30, 175);
            });

    assertThat(sent).isEqualTo("account=b&day=2031-02-03&size=" + (3 << 20));
  }

  @ParameterizedTest
  @ValueSource(strings = {"desktop", "phone"})
  void radioGroupsMultipleChoicesAndLimitsInTheForm(String device) {
    serve(
        """
        <form method=post action=/sent><button class=row>Send</button>
        <fieldset><legend>Gift wrap?</legend><label><input type=radio name=wrap value=y checked>Yes</label>
          <label><input type=radio name=wrap value=n>No</label></fieldset>
        <fieldset><legend>Insure it?</legend><label><input type=radio name=insure value=y>Yes</label>
          <label><input type=radio name=insure value=n checked>No</label></fieldset>
        <label>Days <select multiple name=days><option selected>Mon<option>Tue<option>Wed</select></label>
        <label>Card <select name=card><optgroup label=Mine><option value=m>Visa</optgroup>
          <optgroup label=Work><option value=w>Visa</optgroup></select></label>
        <label>Postcode <input name=post maxlength=5></label></form>""");
    Consumer<TestPerson> choose =
        person -> {
          person.page().locator("fieldset:has-text('Gift wrap?')").getByLabel("No").check();
          person.page().locator("fieldset:has-text('Insure it?')").getByLabel("Yes").check();
          person.page().getByLabel("Days").selectOption(new String[] {"Tue", "Wed"});
          Object work =
              person.page().locator("optgroup[label=Work] option").evaluate("o => o.index");
          person
              .page()
              .getByLabel("Card")
              .selectOption(new SelectOption().setIndex((Integer) work));
          person.page().getByLabel("Postcode").pressSequentially("1234567");
        };

    String sent =
        bothWays(
            device,
            choose.andThen(person -> new Gestures(person).press(30, 25)),
            person -> {
              person.button("Form").click();
              choose.accept(person);
              person.button("Fill").click();
              new Gestures(person).press(30, 25);
            });

    assertThat(sent).isEqualTo("wrap=n&insure=y&days=Tue&days=Wed&card=w&post=12345");
  }
}
