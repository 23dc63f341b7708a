package dev.usher.session.internal.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.MouseButton;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.session.internal.driver.router.DriverRig;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a person copies, selects, clears or leaves in a field is out of every agent's reach. */
class LeftBehindTest {
  @RegisterExtension static final DriverRig RIG = new DriverRig();

  private static final int CONTROL = 2;
  private static final String CARD = "4111111111111111";
  private static final String FORM =
      """
      <input id=card autocomplete=cc-number><br><input id=note><br>
      <button onclick="document.execCommand('undo')">Undo</button>""";

  /** What another session gets from the keyboard's paste and the middle button's. */
  private static String pastedElsewhere() {
    Page other = RIG.open("<input>").page();
    other.press("input", "ControlOrMeta+v");
    other.mouse().click(20, 18, new Mouse.ClickOptions().setButton(MouseButton.MIDDLE));
    return other.inputValue("input");
  }

  private static ViewingPerson typedCard(String html) {
    ViewingPerson person = ViewingPerson.holding(RIG.open(html));
    person.click("#card");
    person.type(CARD);
    assertThat(person.reads("card.value")).isEqualTo(CARD);
    return person;
  }

  private static String values(ViewingPerson person) {
    return person.reads("card.value + '|' + note.value");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "navigator.clipboard.writeText(code.value)",
        "navigator.clipboard.write([new ClipboardItem({'text/plain': code.value})])",
        "code.select(); document.execCommand('copy')"
      })
  void aSitesCopyButtonCopiesToThePersonAlone(String copy) {
    ViewingPerson person =
        ViewingPerson.holding(
            RIG.open(
                "<button onclick=\"" + copy + "\">Copy</button><input id=code value=r3c0very>"));

    person.click("button");

    assertThat(person.sees(ViewUpdate.Copied.class).text()).isEqualTo("r3c0very");
    assertThat(pastedElsewhere()).doesNotContain("r3c0very");
  }

  @Test
  void aSelectionIsCopiedToThePersonAlone() {
    ViewingPerson person = ViewingPerson.holding(RIG.open("<p style='margin: 0'>r3c0very</p>"));

    for (Input.Action action : List.of(Input.Action.DOWN, Input.Action.UP)) {
      person.send(new Input.Pointer(action, 20, 16, 0, 2, 0));
    }
    person.press("c", 67, CONTROL);

    assertThat(person.sees(ViewUpdate.Copied.class).text()).isEqualTo("r3c0very");
    assertThat(pastedElsewhere()).doesNotContain("r3c0very");
  }

  @Test
  void whatThePersonClearedCannotBeUndone() {
    ViewingPerson person = typedCard(FORM);
    person.click("#note");
    person.click("#card");
    person.press("a", 65, CONTROL);
    person.press("Backspace", 8, 0);
    assertThat(values(person)).isEqualTo("|");
    person.surface.unfence();
    Page page = person.agent.page();

    for (String focus : List.of("#card", "#note", "button")) {
      page.press(focus, "ControlOrMeta+z");
      assertThat(values(person)).isEqualTo("|");
    }
    page.click("button");
    assertThat(values(person)).isEqualTo("|");
  }

  @Test
  void aCardThatIsLeftInItsFieldCanBeReplacedButNotCopiedOrChangedInPart() {
    ViewingPerson person = typedCard(FORM);
    person.surface.unfence();
    Page page = person.agent.page();

    List.of("ControlOrMeta+a", "ControlOrMeta+c", "ControlOrMeta+x", "End", "Backspace", "Space")
        .forEach(key -> page.press("#card", key));
    page.press("#note", "ControlOrMeta+v");
    assertThat(values(person)).startsWith(CARD + "|").containsOnlyOnce("4111");

    page.fill("#card", "5555");
    assertThat(page.inputValue("#card")).isEqualTo("5555");
  }

  @Test
  void aCardThatTheBrowserPutsBackInALaterPageIsSealedToo() {
    RIG.site().page("/next", "<title>Next</title>");
    ViewingPerson person = typedCard(FORM + "<a href=/next>Next</a>");
    person.click("a");
    person.agent.awaitInPage("() => document.title === 'Next'");
    person.surface.unfence();
    Page page = person.agent.page();
    page.goBack();
    person.agent.awaitInPage("() => card.value");

    List.of("End", "Backspace").forEach(key -> page.press("#card", key));

    assertThat(values(person)).isEqualTo(CARD + "|");
  }

  @Test
  void aCardNumberIsConcealedWhateverItsFieldIsCalled() {
    ViewingPerson person = typedCard("<input id=card aria-label=Kartennummer><br><input id=note>");
    person.click("#note");
    person.type("4111111111111112");
    person.reads("0");

    person.surface.unfence();

    assertThat(person.concealed).containsExactly(CARD);
  }

  @Test
  void thePersonCanEditAndUndoInAPageThatWasSealed() {
    ViewingPerson person = typedCard(FORM);
    person.surface.unfence();
    person.surface.fence();

    person.press("Backspace", 8, 0);
    assertThat(values(person)).isEqualTo(CARD.substring(0, 15) + "|");
    person.press("z", 90, CONTROL);
    assertThat(values(person)).isNotEqualTo(CARD.substring(0, 15) + "|");
  }
}
