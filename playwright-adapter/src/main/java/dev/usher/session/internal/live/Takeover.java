package dev.usher.session.internal.live;

import dev.usher.Registration;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.SessionConnection;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.DialogHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.session.internal.redact.SecretSeal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Everything that exists only while the fence is up. It leaves the pages as it found them. */
final class Takeover {
  /** A page may copy to the person's clipboard only this long after they did something. */
  private static final Duration GESTURE = Duration.ofSeconds(10);

  /** How long the pages get to say what secrets the person has left in them. */
  private static final Duration SEARCH = Duration.ofSeconds(15);

  private static final int LONGEST_COPY = 100_000;
  private static final String MOVED_ON =
      "The page changed before that arrived, so it was not sent. Look again before you repeat it.";

  /** Hiding one digit of a split code would hide every field and message that has that digit. */
  private static final int SHORTEST_SECRET = 3;

  final SessionConnection link;
  final TabOrder tabs;
  final FormMirror form;
  final Prompts prompts;
  final Navigator navigator;
  final InputQueue inputs = new InputQueue(this::perform);

  private final BrowserHandle control;
  private final @Nullable PageHandle staged;
  private final Consumer<Secret> conceal;
  private final Runnable changed;
  private final Consumer<ViewUpdate> emit;
  private final Pacing pacing;
  private final Scenes scenes;
  private final PersonInput hands;
  private final Typist typist;
  private final Viewports viewports;
  private final PageHooks hooks;
  private final List<Registration> listeners = new ArrayList<>();
  private final Set<DialogHandle> agentsDialogs;
  private volatile boolean touched;
  private volatile long touchedAt;

  Takeover(
      SessionConnection link,
      @Nullable PageHandle staged,
      Consumer<Secret> conceal,
      Runnable changed,
      Consumer<ViewUpdate> emit) {
    this.link = link;
    this.control = BrowserHandle.of(link);
    this.staged = staged;
    this.conceal = conceal;
    this.changed = changed;
    this.emit = emit;
    this.pacing = new Pacing(control);
    this.tabs = new TabOrder(control);
    this.scenes = new Scenes(() -> Scenes.of(tabs.front()), System::nanoTime);
    this.form = new FormMirror(control);
    this.prompts = new Prompts(control, form, pacing, this::announce);
    this.navigator = new Navigator(prompts, pacing, this::hide, changed);
    this.viewports = new Viewports();
    this.hands = new PersonInput(viewports);
    this.typist = new Typist(hands, form, scenes, pacing);
    this.agentsDialogs = Set.copyOf(control.openDialogs());
    this.hooks =
        new PageHooks(
            control, thenRefresh(prompts::pickerOpened), this::copied, this::passkeyCancelled);
    Optional.ofNullable(staged).ifPresent(this::show);
    agentsDialogs.forEach(this::showPageOf);
    listeners.add(control.onPage(thenRefresh(this::show)));
    listeners.add(control.onDialog(thenRefresh(this::showPageOf)));
    listeners.add(control.onDialogClosed(changed));
    listeners.add(control.onPageClosed(thenRefresh(closed -> tabs.front().ifPresent(this::show))));
    listeners.add(control.onFileChooser(thenRefresh(prompts::fileChooserOpened)));
    listeners.add(control.onNavigationRequest(thenRefresh(navigator::began)));
    listeners.add(control.onNavigation(thenRefresh(this::navigated)));
    listeners.add(
        control.onDownload(
            () -> announce("The site sent a file, which cannot be saved from here.")));
    pacing.settleSoon(hooks.install());
  }

  private <T> Consumer<T> thenRefresh(Consumer<T> listener) {
    return listener.andThen(heard -> changed.run());
  }

  private void announce(String notice) {
    emit.accept(new ViewUpdate.Notice(notice));
  }

  private void copied(String text) {
    if (touched && System.nanoTime() - touchedAt < GESTURE.toNanos()) {
      emit.accept(
          text.length() > LONGEST_COPY
              ? new ViewUpdate.Notice("That is too long to copy from here.")
              : new ViewUpdate.Copied(text));
    }
  }

  private void navigated(BrowserHandle.Navigation move) {
    navigator.ended(move.frame());
    if (move.newDocument()) {
      scenes.current();
      prompts.navigated(move.frame());
      tabs.front()
          .filter(page -> page.mainFrame().equals(move.frame()))
          .ifPresent(navigator::offerSignIn);
    }
  }

  private void passkeyCancelled() {
    announce(
        "The site asked for a passkey, which cannot be used from here. Choose another way to sign in.");
  }

  /** A dialog is shown over its own page, so that it cannot pass for another site's. */
  private void showPageOf(DialogHandle dialog) {
    dialog.page().ifPresent(this::show);
  }

  private void show(PageHandle page) {
    tabs.show(page);
    scenes.current();
    navigator.offerSignIn(page);
    Futures.ignore(viewports.fit(page));
  }

  /** Queues the holder's input. */
  void accept(Input arrived) {
    Input input = scenes.aim(arrived);
    boolean escapes =
        input instanceof Input.Reload
            || input instanceof Input.Back
            || input instanceof Input.Forward
            || input instanceof Input.ShowTab
            || input instanceof Input.CloseTab;
    if (!inputs.add(input)) {
      announce("The page is not taking input, so that was not sent.");
    } else if (escapes) {
      pacing.hurry();
      inputs.then(pacing::relax);
    }
  }

  /** Waits until the page has all the input that is queued, or is found to be stuck. */
  void drain() {
    pacing.hurry();
    inputs.drain();
    pacing.relax();
  }

  private void perform(Input input) {
    touchedAt = System.nanoTime();
    touched = true;
    if (input instanceof Input.Aimed aimed) {
      if (aimed.scene().equals(scenes.current())) {
        perform(aimed.input());
      } else {
        announce(MOVED_ON);
      }
      return;
    }
    if (input instanceof Input.ShowTab tab) {
      tabs.find(tab.id()).ifPresent(this::leaveFor);
    } else if (input instanceof Input.CloseTab tab) {
      tabs.find(tab.id())
          .filter(page -> control.pages().size() > 1)
          .ifPresent(page -> LiveFrames.answer(page.close()));
    } else if (input instanceof Input.Reply reply) {
      if (!prompts.answer(reply.id(), reply)) {
        announce(MOVED_ON);
      }
    } else if (input instanceof Input.Resize size) {
      viewports.want(size);
      tabs.front().ifPresent(page -> pacing.settle(viewports.fit(page)));
    } else {
      tabs.front().ifPresent(page -> performOn(page, input));
    }
    // Reading the form takes the page's thread, which typing and dragging need more.
    if (!isContinuous(input)) {
      changed.run();
    }
  }

  private static boolean isContinuous(Input input) {
    return input instanceof Input.Key
        || input instanceof Input.Wheel
        || (input instanceof Input.Pointer pointer && pointer.action() != Input.Action.UP);
  }

  private void leaveFor(PageHandle page) {
    pacing.settle(hands.release());
    prompts.dismiss();
    show(page);
  }

  private void performOn(PageHandle page, Input input) {
    if (input instanceof Input.Back || input instanceof Input.Forward) {
      navigator.go(page, input instanceof Input.Back ? -1 : 1);
    } else if (input instanceof Input.Reload) {
      navigator.reload(page);
    } else if (input instanceof Input.Fill fill) {
      fill(page, fill.entries());
    } else if (input instanceof Input.Text text) {
      if (!typist.type(page, text.text())) {
        announce("The page changed before all of that text had arrived.");
      }
    } else if (input instanceof Input.Paste paste) {
      if (!typist.paste(page, paste.text())) {
        announce("The page may not have taken the paste. Look before you repeat it.");
      }
    } else if (input instanceof Input.OpenPicker) {
      pacing.settle(form.focusedIn(page)).map(FrameForm::frame).ifPresent(prompts::pickerOpened);
      // The page may have reported the same tap. Heard after the answer, that would open it again.
      control.flush();
    } else {
      press(page, input);
    }
  }

  private void press(PageHandle page, Input input) {
    if (input instanceof Input.Pointer pointer && pointer.action() == Input.Action.DOWN) {
      prompts.dismiss();
      if (!control.openDialogs().isEmpty()) {
        announce("Answer the page's question first.");
        return;
      }
    }
    if (input instanceof Input.Key key) {
      KeyEvents.copying(key)
          .ifPresent(
              kind ->
                  pacing.settle(
                      form.focusedIn(page)
                          .thenCompose(document -> hooks.copy(document.frame(), kind))));
    }
    pacing.settle(hands.perform(page, input));
  }

  private void fill(PageHandle page, List<Input.Entry> entries) {
    // Looked up first, since filling one field can hide the next.
    List<Optional<ViewUpdate.Field>> fields =
        entries.stream().map(entry -> form.field(entry.id())).toList();
    List<String> missed = new ArrayList<>();
    for (int index = 0; index < entries.size(); index++) {
      Secret value = entries.get(index).value();
      Optional<ViewUpdate.Field> field = fields.get(index);
      field.filter(ViewUpdate.Field::secret).ifPresent(secret -> hide(value));
      if (field.filter(target -> typist.fill(page, target, value)).isEmpty()) {
        missed.add(field.map(target -> '"' + target.label() + '"').orElse("a field that has gone"));
      }
    }
    if (!missed.isEmpty()) {
      announce("The page did not take the value for " + String.join(", ", missed) + ".");
    }
  }

  /** Lets go of the holder's keys and buttons, after the input that is already queued. */
  void releaseHeld() {
    inputs.then(() -> pacing.settle(hands.release()));
  }

  private void hide(Secret value) {
    if (value.reveal().length() >= SHORTEST_SECRET) {
      link.fence().withhold(value);
      conceal.accept(value);
    }
  }

  private CompletableFuture<?> seal(FrameHandle frame, List<Secret> secrets) {
    secrets.forEach(this::hide);
    return SecretSeal.apply(
        frame, secrets.stream().filter(each -> each.reveal().length() >= SHORTEST_SECRET).toList());
  }

  /** Ends it, and seals whatever secrets the person has left. */
  void end(SecretSeal seal) {
    pacing.hurry();
    inputs.close();
    navigator.close();
    listeners.forEach(Registration::close);
    control.flush();
    if (touched) {
      // The person has seen these, and a page cannot be searched for their secrets while one is
      // open.
      control.openDialogs().stream()
          .filter(dialog -> !agentsDialogs.contains(dialog))
          .forEach(dialog -> LiveFrames.answer(dialog.dismiss()));
      pacing.settle(hands.release());
      pacing.settle(seal.applyToLaterDocuments(control));
      pacing.finish(
          form.forEachDocument(this::seal).orTimeout(SEARCH.toMillis(), TimeUnit.MILLISECONDS));
    }
    prompts.dismiss();
    Optional.ofNullable(staged).ifPresent(tabs::show);
    form.close();
    pacing.settle(CompletableFuture.allOf(hands.close(), viewports.restore(), hooks.remove()));
  }
}
