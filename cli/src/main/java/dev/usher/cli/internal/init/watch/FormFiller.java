package dev.usher.cli.internal.init.watch;

import com.microsoft.playwright.ElementHandle;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.init.recording.RecordedExchange;
import dev.usher.cli.internal.init.recording.SentRequest;
import dev.usher.cli.internal.init.recording.TypedValues;
import dev.usher.secret.Secret;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the app's login form and fills it in. It sends the password once, whatever happens. */
public final class FormFiller implements Visitor {
  private static final int MAX_PAGES_BEFORE_PASSWORD = 4;
  private static final Duration LINGERING_FORM = Duration.ofSeconds(5);

  private final String username;
  private final Secret password;
  private final Supplier<Optional<Secret>> codes;
  private final Destinations destinations;
  private final Duration patience;
  private @Nullable UsherException blocked;

  /**
   * @param codes gives an unused one-time code, or nothing if the user has no seed
   */
  public FormFiller(
      String username,
      Secret password,
      Supplier<Optional<Secret>> codes,
      Destinations destinations,
      Duration patience) {
    this.username = username;
    this.password = password;
    this.codes = codes;
    this.destinations = destinations;
    this.patience = patience;
  }

  @Override
  public void prepare(WatchedTab tab, TrafficRecorder recorder) {
    recorder.allowOnly(this::isSafe);
  }

  @Override
  public TypedValues logIn(WatchedTab tab, TrafficRecorder recorder, Runnable look) {
    ElementHandle field = reachPassword(tab, look);
    destinations.require(WatchedTab.frameOf(field).url());
    tab.control("username").ifPresent(name -> name.fill(username));
    field.fill(password.reveal());

    // Some forms ask for the code together with the password.
    Secret code = tab.control("code").flatMap(it -> enterCode(tab, it)).orElse(null);
    submit(tab, field);
    Optional<RecordedExchange> answer = awaitAnswer(tab, recorder, password);
    Optional<ElementHandle> codeField = code == null ? awaitNext(tab, answer) : Optional.empty();
    if (codeField.isPresent()) {
      destinations.require(WatchedTab.frameOf(codeField.get()).url());
      Secret sent = enterCode(tab, codeField.get()).orElseThrow(this::needsCode);
      // Some forms send themselves at the last digit.
      if (!tab.awaits(Duration.ofSeconds(1), () -> answerTo(recorder, sent).isPresent())) {
        tab.control("code").ifPresent(it -> submit(tab, it));
      }
      answer = awaitAnswer(tab, recorder, sent);
      code = sent;
    }
    requireAccepted(tab, answer, code == null ? "password" : "password or one-time code");
    return new TypedValues(username, password, code);
  }

  private ElementHandle reachPassword(WatchedTab tab, Runnable look) {
    for (int page = 0; page < MAX_PAGES_BEFORE_PASSWORD; page++) {
      if (!tab.awaits(patience, () -> showsAny(tab, "password", "username", "opener"))) {
        break;
      }
      look.run();
      Optional<ElementHandle> field = tab.control("password");
      if (field.isPresent()) {
        return field.get();
      }
      Optional<ElementHandle> name = tab.control("username");
      if (name.isPresent()) {
        name.get().fill(username);
        submit(tab, name.get());
      } else {
        tab.control("opener").ifPresent(ElementHandle::click);
      }
      tab.awaits(
          LINGERING_FORM,
          () -> showsAny(tab, "password", name.isEmpty() ? "username" : "password"));
      tab.settle();
    }
    throw new UsherException(
        ErrorCode.HUMAN_REQUIRED,
        "Usher found no login form, nor a link to one. Give the URL of the login page, or log in"
            + " yourself with --headed.");
  }

  private Optional<Secret> enterCode(WatchedTab tab, ElementHandle field) {
    Optional<Secret> code = codes.get();
    // Typed key by key, for forms that have a box for each digit.
    field.focus();
    code.ifPresent(it -> tab.page.keyboard().type(it.reveal()));
    return code;
  }

  private static void submit(WatchedTab tab, ElementHandle field) {
    tab.buttonOf(field).ifPresentOrElse(ElementHandle::click, () -> field.press("Enter"));
  }

  /**
   * Nothing, if the page took the secret but sent it hashed or by a channel that is not watched.
   */
  private Optional<RecordedExchange> awaitAnswer(
      WatchedTab tab, TrafficRecorder recorder, Secret secret) {
    boolean reacted =
        tab.awaits(
            patience,
            () ->
                blocked != null
                    || answerTo(recorder, secret).isPresent()
                    || !showsAny(tab, "password", "code"));
    if (blocked != null) {
      throw blocked;
    }
    if (!reacted) {
      throw new UsherException(
          ErrorCode.TIMED_OUT,
          "The login form was filled in, but no answer came. If it needs more, such as a CAPTCHA,"
              + " log in yourself with --headed.");
    }
    tab.settle();
    return answerTo(recorder, secret);
  }

  /** Waits for the password's form to give way, and returns the field for a code if one follows. */
  private Optional<ElementHandle> awaitNext(WatchedTab tab, Optional<RecordedExchange> answer) {
    if (!isFinal(answer)) {
      tab.awaits(LINGERING_FORM, () -> showsAny(tab, "code") || !showsAny(tab, "password"));
    }
    return tab.control("code");
  }

  private void requireAccepted(WatchedTab tab, Optional<RecordedExchange> answer, String what) {
    Duration wait = isFinal(answer) ? Duration.ZERO : LINGERING_FORM;
    int status = answer.map(it -> it.last().status).orElse(200);
    if (status < 400 && tab.awaits(wait, () -> !showsAny(tab, "password", "code"))) {
      return;
    }
    if (status >= 500) {
      throw new UsherException(
          ErrorCode.UNEXPECTED_RESPONSE,
          "The app answered the login of %s with status %d. It was not tried again; see the app's log."
              .formatted(username, status));
    }
    throw new UsherException(
        status == 423 || status == 429 ? ErrorCode.LOCKED : ErrorCode.BAD_CREDENTIALS,
        "The app did not accept the %s of %s. It was sent once. Check it before you try again."
            .formatted(what, username));
  }

  /** Whether the page already shows the outcome, with no script still to act on the answer. */
  private static boolean isFinal(Optional<RecordedExchange> answer) {
    return answer.filter(it -> it.request.navigation || it.last().status >= 400).isPresent();
  }

  private static Optional<RecordedExchange> answerTo(TrafficRecorder recorder, Secret secret) {
    return recorder.exchanges().stream().filter(it -> it.request.carries(secret)).findFirst();
  }

  private static boolean showsAny(WatchedTab tab, String... controls) {
    return Stream.of(controls).anyMatch(control -> tab.control(control).isPresent());
  }

  private boolean isSafe(SentRequest request) {
    Optional<UsherException> objection =
        request.carries(password)
            ? destinations.objection(request.url.toString())
            : Optional.empty();
    objection.ifPresent(it -> blocked = it);
    return objection.isEmpty();
  }

  private UsherException needsCode() {
    return new UsherException(
        ErrorCode.HUMAN_REQUIRED,
        "The app asks %s for a one-time code. Give its seed with --totp SOURCE, or use --headed."
            .formatted(username));
  }
}
