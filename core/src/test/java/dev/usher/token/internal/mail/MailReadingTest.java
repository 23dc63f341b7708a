package dev.usher.token.internal.mail;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding the code or the link among everything else that a login's mail says. */
class MailReadingTest {
  private static final String FOOTER =
      "\n\nSent on 2026-03-14 at 10:15:30 from 203.0.113.77. Order #884213, $1250.00."
          + "\nCall +1 555 0100 2233.\n© 2026 Acme Inc, 1600 Main Street, Springfield 62704";

  private static MailText mail(String subject, String body) {
    boolean html = body.startsWith("<");
    return MailText.of(
        new ReceivedMail("1", "", List.of(), subject, html ? "" : body + FOOTER, html ? body : ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          482913    | Your code         | Your verification code is 482913. It expires in 10 minutes.
          482913    | 482913 is your code | Welcome back.
          482913    | Sign in           | Use 482 913 as your one-time password.
          482913    | Sign in           | Your code: 482-913
          482913    | Sign in           | Your code is 4 8 2 9 1 3
          0042      | Sign in           | PIN: 0042
          2026      | Sign in           | Your code is 2026
          K7Q-9XD   | Sign in           | Enter the code K7Q-9XD in your browser.
          QWE-RTY   | Sign in           | Your confirmation code: QWE-RTY
          a8f3k2    | Sign in           | Your login code is a8f3k2
          482913    | Sign in           | Hello user1234, your code is 482913
          482913    | Sign in           | Code 482913, or open https://app.test/l/771122?c=990011
          482913    | Sign in           | Your code is 482913. Save with promo code SAVE2026.
          482913    | Anmeldung         | Ihr Bestätigungscode lautet 482913.
          482913    | Logga in          | Din engångskod är 482913.
          482913    | Вход              | Ваш код подтверждения: 482913
          482913    | ログイン           | 認証コードは482913です。
          482913    | 登录              | 您的验证码为482913，5分钟内有效。
          482913    | Sign in           | <style>b{color:#112233}</style><p>Your code</p><h1>482913</h1><p>Acme</p><p>Springfield</p><p>62704</p>
          482913    | Sign in           | <p>Your code<br><b><i>4</i><i>8</i><i>2</i><i>9</i>&#8203;13</b></p>
          482913    | Sign in           | <table><tr><td>Enter this code</td></tr><tr><td>4&nbsp;8&nbsp;2&nbsp;9&nbsp;1&nbsp;3</td></tr></table>
          482913    | Sign in           | <p>Your code</p><table><tr><td>4</td><td>8</td><td>2</td><td>9</td><td>1</td><td>3</td></tr></table>
          ZCVH-KRGM | [localhost:8000] Sign-In Code | <p>Type the code below into your browser.</p><p>ZCVH-KRGM</p>
          ZCVHKR    | [shop.test:8443] Sign-In Code | <p>Type the code below into your browser.</p><p>ZCVHKR</p>
          ZCVH-KRGM | Your code for Expo 9000 | <p>Type the code below into your browser.</p><p>ZCVH-KRGM</p>
          ZCVHKR    | Sign in           | <p>This code is good for 3600 seconds.</p><p>ZCVHKR</p>
          482913    | Sign in           | Your code for shop.test:482913
          482913    | Sign in           | Code:482913
          482913    | Sign in           | <h1>YOUR CODE</h1><p>WELCOME</p><p>Use the code 482913 to go on.</p>
          482913    | Sign in           | <p>Your code</p><p>ONE-TIME</p><p>482913</p>
          482913771 | Sign in           | Your code is 482-913-771
          482913771 | Sign in           | Your code is 482 913 771
          482913    | Sign in           | Your code is 48 29 13
          K7QD-9XDF-2BCW | Sign in      | Your code is K7QD-9XDF-2BCW.
          wzkq-hrtb-mcvd-lpxn | Sign in | <p>Paste this login code:</p><p>wzkq-hrtb-mcvd-lpxn</p>
          k7qd2-9xdf4 | Sign in         | Your login code is k7qd2-9xdf4
          482913    | Sign in           | <p>Your code</p><p>single-use</p><p>482913</p>
          """)
  void findsTheCode(String code, String subject, String body) {
    assertThat(MailedCodes.in(mail(subject, body), null)).containsExactly(code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Your order 482913 has shipped.",
        "Use promo code SAVE2026 today!",
        "Scan the QR code.",
        "Din rabattkod: SPARA2026",
        "A code was asked for at localhost:8000.",
        "Your code is single-use, and follows in another message.",
        "The code of this request is 3F2504E0-4F89-41D3-9A0C-0305E82C3301"
      })
  void findsNoCodeWhereThereIsNone(String body) {
    assertThat(MailedCodes.in(mail("News", body), null)).isEmpty();
  }

  @Test
  void givesBothOfTwoEqualCodesUnlessAPatternTellsThemApart() {
    MailText mail = mail("Codes", "Web code: 111111\nPhone code: 222222");

    assertThat(MailedCodes.in(mail, null)).hasSize(2);
    assertThat(MailedCodes.in(mail, Pattern.compile("Web code: (\\d+)"))).containsExactly("111111");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Sign in at LINK.",
        "To sign in, open this link in your browser:\nLINK",
        "Sign in: <LINK>\nNot you? https://app.test/x?t=9f8e7d6c5b4a3921",
        "[Sign in](LINK)\nHelp: https://app.test/help/getting-started",
        "Open LINK\nUnsubscribe: https://app.test/u/9f8e7d6c5b4a3921",
        "<a href='https://app.test/?utm_id=9f8e7d6c5b4a3921'>Acme</a> <a href='LINK'>Open Acme</a>",
        "<a href='https://evil.test/login?t=9f8e7d6c5b4a3921'>Log in</a> <a href='LINK'>Go</a>",
        "<a href='LINK'>Log in</a> <p>LINK</p> <a href='https://app.test/n/9f8e7d6c5b4a3921'>News</a>",
        "<a href='LINK'>Go</a> <a href='https://app.test/a?t=9f8e7d6c5b4a3921'>This wasn't me</a>",
        "<a href='LINK'>Go</a> <a href='https://app.test@evil.test/login?t=9f8e7d6c5b4a3921'>Log in</a>"
      })
  void findsTheLink(String body) {
    String link = "https://app.test/e?t=0a1b2c3d4e5f6789&to=%2F";

    assertThat(
            MailedLinks.in(
                mail("Hello", body.replace("LINK", link)),
                null,
                url -> url.startsWith("https://app.test/")))
        .containsExactly(link);
  }

  @Test
  void readsAMessageOfTheLargestSizeThatIsAllCandidates() {
    String body = "code 123456 https://app.test/0a1b2c3d4e5f ".repeat(ReceivedMail.MOST_BYTES / 43);

    assertThat(MailedCodes.in(mail("", body), null)).containsExactly("123456");
  }
}
