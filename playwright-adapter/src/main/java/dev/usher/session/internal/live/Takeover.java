package dev.usher.session.internal.live;

import dev.usher.Registration;
import dev.usher.handoff.internal.view.Input;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.Futures;
import dev.usher.session.internal.driver.router.SessionConnection;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.DialogHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.PageHandle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Everything that exists only while the fence is up. It leaves the pages as it found them. */
final class Takeover {
  private static final Duration POLL = Duration.ofMillis(20);

  /** Hiding one digit of a split code would hide every field and message that has that digit. */
  private static final int SHORTEST_SECRET = 3;

  final SessionConnection link;
  final TabOrder tabs;
  final FormMirror form;
  final Prompts prompts;
  final InputQueue inputs = new InputQueue(this::perform);

  private final BrowserHandle control;
  private final @Nullable PageHandle staged;
  private final Consumer<Secret> conceal;
  private final Runnable changed;
  private final Consumer<String> announce;
  private final PersonInput hands;
  private final Viewports viewports;
  private final PageHooks hooks;
  private final List<Registration> listeners = new ArrayList<>();
  private final Set<DialogHandle> agentsDialogs;
  private volatile boolean touched;

  Takeover(
      SessionConnection link,
      @Nullable PageHandle staged,
      Consumer<Secret> conceal,
      Runnable changed,
      Consumer<String> announce) {
    this.link = link;
    this.control = BrowserHandle.of(link);
    this.staged = staged;
    this.conceal = conceal;
    this.changed = changed;
    this.announce = announce;
    this.tabs = new TabOrder(control);
    this.form = new FormMirror(control);
    this.prompts = new Prompts(control, form);
    this.viewports = new Viewports();
    this.hands = new PersonInput(viewports);
    this.agentsDialogs = Set.copyOf(control.openDialogs());
    Optional.ofNullable(staged).ifPresent(tabs::show);
    agentsDialogs.forEach(this::showPageOf);
    listeners.add(control.onPage(thenRefresh(this::show)));
    listeners.add(control.onDialog(thenRefresh(this::showPageOf)));
    listeners.add(control.onDialogClosed(changed));
    listeners.add(control.onPageClosed(thenRefresh(closed -> tabs.front().ifPresent(this::show))));
    listeners.add(control.onFileChooser(thenRefresh(prompts::fileChooserOpened)));
    listeners.add(control.onNavigation(thenRefresh(move -> prompts.navigated(move.frame()))));
    this.hooks = new PageHooks(control, this::selectOpened, this::passkeyCancelled);
    settle(hooks.install());
  }

  private <T> Consumer<T> thenRefresh(Consumer<T> listener) {
    return listener.andThen(heard -> changed.run());
  }

  private void selectOpened(FrameHandle frame) {
    prompts.selectOpened(frame);
    changed.run();
  }

  private void passkeyCancelled() {
    announce.accept(
        "The site asked for a passkey, which cannot be used from here. Choose another way to sign in.");
  }

  /** A dialog is shown over its own page, so that it cannot pass for another site's. */
  private void showPageOf(DialogHandle dialog) {
    dialog.page().ifPresent(this::show);
  }

  private void show(PageHandle page) {
    tabs.show(page);
    Futures.ignore(viewports.fit(page));
  }

  private void perform(Input input) {
    touched = true;
    if (input instanceof Input.ShowTab tab) {
      tabs.find(tab.id()).ifPresent(this::leaveFor);
    } else if (input instanceof Input.CloseTab tab) {
      tabs.find(tab.id())
          .filter(page -> control.pages().size() > 1)
          .ifPresent(page -> LiveFrames.answer(page.close()));
    } else if (input instanceof Input.Answer answer) {
      LiveFrames.answer(prompts.answer(answer));
    } else if (input instanceof Input.Choose choice) {
      settle(prompts.choose(choice));
    } else if (input instanceof Input.Upload upload) {
      settle(prompts.upload(upload));
    } else if (input instanceof Input.Resize size) {
      viewports.want(size);
      tabs.front().ifPresent(page -> settle(viewports.fit(page)));
    } else if (input instanceof Input.Fill fill) {
      fill.entries().forEach(this::fill);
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
    settle(hands.release());
    prompts.dismissPicker();
    show(page);
  }

  private void performOn(PageHandle page, Input input) {
    if (input instanceof Input.Back) {
      settle(page.goBack(LiveFrames.PATIENCE));
    } else if (input instanceof Input.Reload) {
      settle(page.reload(LiveFrames.PATIENCE));
    } else {
      if (input instanceof Input.Pointer pointer && pointer.action() == Input.Action.DOWN) {
        prompts.dismissPicker();
      }
      settle(hands.perform(page, input));
    }
  }

  private void fill(Input.Entry entry) {
    form.field(entry.id())
        .ifPresent(
            field -> {
              if (field.secret()) {
                hide(entry.value());
              }
              CompletableFuture<?> filled = form.fill(field, entry.value());
              settle(filled);
              if (filled.isCompletedExceptionally()) {
                announce.accept("The page did not take the value for \"" + field.label() + "\".");
              }
            });
  }

  /** Lets go of the holder's keys and buttons, after the input that is already queued. */
  void releaseHeld() {
    inputs.then(() -> settle(hands.release()));
  }

  /** Waits for a call to a page. One that opens a dialog ends only when later input answers it. */
  private void settle(CompletableFuture<?> call) {
    long left = LiveFrames.PATIENCE.dividedBy(POLL);
    while (!Futures.settles(call, POLL) && left > 0 && !isBlocked()) {
      left--;
    }
  }

  private boolean isBlocked() {
    return !control.openDialogs().isEmpty();
  }

  private void hide(Secret value) {
    if (value.reveal().length() >= SHORTEST_SECRET) {
      link.fence().withhold(value);
      conceal.accept(value);
    }
  }

  void end() {
    inputs.close();
    listeners.forEach(Registration::close);
    control.flush();
    if (touched) {
      // The person has seen these, and a page cannot be searched for their secrets while one is
      // open.
      control.openDialogs().stream()
          .filter(dialog -> !agentsDialogs.contains(dialog))
          .forEach(dialog -> LiveFrames.answer(dialog.dismiss()));
      settle(hands.release());
      LiveFrames.answer(form.forEachSecret(this::hide));
    }
    prompts.dismissPicker();
    Optional.ofNullable(staged).ifPresent(tabs::show);
    form.close();
    settle(CompletableFuture.allOf(hands.close(), viewports.restore(), hooks.remove()));
  }
}
