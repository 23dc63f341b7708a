package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Which message a login takes, and what it says when there is no one such message. */
class MailboxTest extends ShopFixture {
  private final List<Mail> inbox = new CopyOnWriteArrayList<>(List.of(mail("Your code is 111111")));
  private final Mailbox mailbox = Mailbox.of(account -> inbox).timeout(Duration.ofMillis(1));
  private final List<String> tried = new CopyOnWriteArrayList<>();

  private static Mail mail(String text) {
    return Mail.of(UUID.randomUUID().toString(), text).from("login@shop.test").subject("Sign in");
  }

  private Account receiving(String app, Mailbox where, Runnable meanwhile) {
    FrontendAdapter adapter =
        new ShopAdapter(shop.site.url() + app) {
          @Override
          public Step login(Attempt attempt) {
            return Request.get(shop.site.url("/me"))
                .then(
                    answer -> {
                      meanwhile.run();
                      tried.add(attempt.mailCode().reveal());
                      return Step.done().save("refresh", attempt.mailCode());
                    });
          }
        };
    return adapter.env("local").user(UserSpec.named("alice").mailbox(where));
  }

  private Login logIn(Mailbox where, Mail... arriving) {
    return tokens.freshLogin(receiving("", where, () -> inbox.addAll(List.of(arriving))));
  }

  @Test
  void takesOnlyWhatCameSinceTheLoginBegan() {
    logIn(mailbox, mail("Your order 555555 has shipped"), mail("Your code is 222222"));

    assertThat(failsWith(ErrorCode.TIMED_OUT, () -> logIn(mailbox)))
        .hasMessageContaining("Nothing came");
    assertThat(tried).containsExactly("222222");
  }

  @Test
  void twoCandidatesAreAnErrorThatShowsNeither() {
    assertThat(
            failsWith(
                ErrorCode.CONFLICT,
                () -> logIn(mailbox, mail("Code: 222222"), mail("Code: 333333"))))
        .hasMessageContaining("cannot be told apart")
        .hasMessageNotContainingAny("222222", "333333");
    assertThat(tried).isEmpty();
  }

  @Test
  void aFilterOrAPatternTellsThemApart() {
    logIn(
        mailbox.from("@Shop.test"),
        mail("Code: 222222"),
        mail("Code: 333333").from("a@notshop.test"));
    logIn(mailbox.subject("sign IN"), mail("Code: 444444"), mail("Code: 555555").subject("Other"));
    logIn(
        mailbox.pattern(Pattern.compile("say (\\w+)")),
        mail("Code: 666666"),
        mail("Just say friend"));
    logIn(mailbox, mail("Code: 777777"), mail("Again, the code: 777777"));

    assertThat(tried).containsExactly("222222", "444444", "friend", "777777");
  }

  @Test
  void aTimeoutSaysWhyWhatCameWasPassedOver() {
    Mail huge = mail("Code: 222222" + " ".repeat(1 << 20));

    assertThat(
            failsWith(
                ErrorCode.TIMED_OUT,
                () ->
                    logIn(
                        mailbox.from("login@shop.test"),
                        huge,
                        mail("Hello"),
                        mail("Code: 333333").from("x@y.test"))))
        .hasMessageContainingAll("larger than 1 MiB", "had no code", "had another sender");
  }

  @Test
  void aMessageThatAnotherAppsLoginHasUsedIsNotUsedAgain() {
    Account second = receiving("/second", mailbox, () -> inbox.add(mail("Code: 222222")));
    Account first =
        receiving("/first", mailbox.timeout(Duration.ofMillis(1)), () -> worker().login(second));

    assertThat(failsWith(ErrorCode.TIMED_OUT, () -> tokens.login(first)))
        .hasMessageContaining("used by another login");
    assertThat(tried).containsExactly("222222");
  }

  @Test
  void aMailboxThatIsDownFailsOnlyALoginThatNeedsIt() {
    Mailbox down =
        Mailbox.of(
            account -> {
              throw new IllegalStateException("hunter2");
            });

    tokens.login(env.user(ShopAdapter.user("bob", Shop.PASSWORD).mailbox(down)));

    assertThat(failsWith(ErrorCode.CREDENTIAL_UNAVAILABLE, () -> logIn(down)))
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aUserWithNoMailboxNeedsAPerson() {
    Account account = loggingInBy(attempt -> Step.done().bearer(attempt.mailCode()));

    failsWith(ErrorCode.HUMAN_REQUIRED, () -> tokens.login(account));
  }
}
