package dev.usher.session.internal.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.Input.Action;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.DriverRig;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
  @RegisterExtension static final DriverRig RIG = new DriverRig();

  private static final int ALT = 1;
  private static final int CONTROL = 2;
  private static final int META = 4;

  @Test
  void typedPastedAndComposedTextArrivesOnceAsTyped() {
    ViewingPerson person = ViewingPerson.holding(RIG.open("<input id=field>"));
    person.click("input");

    person.type("a");
    person.press(".", 190, 0);
    person.type("b");
    person.press("@", 76, ALT);
    person.type("c.d 😀");
    person.press("v", 86, CONTROL);
    person.send(new Input.Text(Secret.of("pasted")), new Input.Text(Secret.of("你好👍🏽")));

    assertThat(person.reads("field.value")).isEqualTo("a.b@c.d 😀pasted你好👍🏽");
  }

  @ParameterizedTest
  @ValueSource(ints = {CONTROL, META})
  void editingKeysWorkFromAnyKeyboard(int shortcut) {
    ViewingPerson person =
        ViewingPerson.holding(
            RIG.open(
                "<form onsubmit='document.title = one.value + two.value; return false'><input id=one value=old><input id=two><button>Go</button></form>"));
    person.click("input");

    person.press("a", 65, shortcut);
    person.type("nexw");
    person.press("ArrowLeft", 0, 0);
    person.press("Backspace", 0, 0);
    person.press("Tab", 0, 0);
    person.type("er");
    person.press("Enter", 0, 0);

    assertThat(person.reads("document.title")).isEqualTo("newer");
  }

  @Test
  void whatAPersonCopiesDoesNotReachAnotherSession() {
    ViewingPerson person = ViewingPerson.holding(RIG.open("<input id=field value=private>"));
    person.click("input");
    person.press("a", 65, CONTROL);
    person.press("c", 67, CONTROL);
    assertThat(person.reads("field.selectionEnd - field.selectionStart")).isEqualTo("7");

    Page other = RIG.open("<input>").page();
    other.press("input", "ControlOrMeta+v");

    assertThat(other.inputValue("input")).doesNotContain("private");
  }

  @Test
  void dragEndsWhereThePersonLetGoAndTheClickAfterItLands() {
    ViewingPerson person =
        ViewingPerson.holding(
            RIG.open(
                """
        <button onclick="seen.push('click')">Go</button>
        <script>seen = []; onmousemove = e => last = [e.clientX, e.buttons]; onmouseup = () => seen.push(last)</script>"""));

    person.mouse(Action.DOWN, 100, 200);
    IntStream.rangeClosed(101, 400).forEach(x -> person.mouse(Action.MOVE, x, 200));
    person.mouse(Action.UP, 400, 200);
    person.click(16, 16);

    assertThat(person.reads("seen.join(' ')")).isEqualTo("400,1 16,0 click");
  }

  @Test
  void movesThatWaitAreMergedSoAClickDoesNotQueue() {
    CompletableFuture<Void> stuck = new CompletableFuture<>();
    List<Input> performed = new CopyOnWriteArrayList<>();
    InputQueue queue = new InputQueue(performed::add);
    Input down = new Input.Pointer(Action.DOWN, 300, 0, 0, 1, 0);
    queue.then(() -> DriverRig.get(stuck));

    IntStream.rangeClosed(1, 300)
        .forEach(x -> queue.add(new Input.Pointer(Action.MOVE, x, 0, 0, 0, 0)));
    queue.add(down);
    queue.add(new Input.Wheel(1, 1, 0, 30));
    queue.add(new Input.Wheel(2, 2, 5, 40));
    stuck.complete(null);
    queue.drain();

    assertThat(performed)
        .containsExactly(
            new Input.Pointer(Action.MOVE, 300, 0, 0, 0, 0), down, new Input.Wheel(2, 2, 5, 70));
  }

  @Test
  void thingsCanBeDraggedAndDropped() {
    ViewingPerson person =
        ViewingPerson.holding(
            RIG.open(
                """
        <div draggable=true style="height:50px" ondragstart="event.dataTransfer.setData('text/plain', 'piece')">Piece</div>
        <div style="height:200px" ondragover="return false" ondrop="document.title = event.dataTransfer.getData('text/plain')"></div>"""));

    person.mouse(Action.DOWN, 20, 20);
    for (int y = 30; y <= 150; y += 30) {
      person.mouse(Action.MOVE, 20, y);
      person.reads("0");
    }
    person.mouse(Action.UP, 20, 150);

    assertThat(person.reads("document.title")).isEqualTo("piece");
  }

  @Test
  void wheelScrolls() {
    ViewingPerson person = ViewingPerson.holding(RIG.open("<body style='height:5000px'>"));

    person.send(new Input.Wheel(100, 100, 0, 300));

    person.agent.awaitInPage("() => scrollY === 300");
    assertThat(person.reads("scrollY")).isEqualTo("300");
  }

  @Test
  void watchersInputDoesNothingAndNorDoesInputAfterHandBack() {
    ViewingPerson person = ViewingPerson.watching(RIG.open("<input id=field autofocus>"));
    person.agent.page().focus("input");

    person.type("watching ");
    person.surface.fence();
    person.type("holding");
    person.surface.loggedIn();
    person.surface.unfence();
    person.type(" late");
    person.surface.fence();
    person.type("!");

    assertThat(person.reads("field.value")).isEqualTo("holding!");
  }

  @Test
  void keysAndButtonsAreReleasedWhenTheHolderGoes() {
    ViewingPerson person =
        ViewingPerson.holding(
            RIG.open(
                """
        <button onclick="seen.push('click')">Pay</button>
        <script>seen = []; onkeyup = e => seen.push(e.key); onmouseup = e => seen.push(e.clientX)</script>"""));
    Input shift = new Input.Key(Action.DOWN, "Shift", "ShiftLeft", 16, 8);

    person.send(shift);
    person.mouse(Action.DOWN, 16, 16);
    person.view.releaseHeld();
    assertThat(person.reads("seen.sort()")).isEqualTo("-1,Shift");

    person.send(shift);
    person.reads("seen = []");
    person.surface.unfence();
    assertThat(person.reads("seen")).isEqualTo("Shift");
  }

  @Test
  void loggedInIsCheckedAfterTheLastInput() {
    ViewingPerson person =
        ViewingPerson.holding(
            RIG.open("<button onclick='document.title = \"In\"'>Sign in</button>"));
    assertThat(person.surface.loggedIn()).contains(false);

    person.click(16, 16);

    assertThat(person.surface.loggedIn()).contains(true);
  }
}
