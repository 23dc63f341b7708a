package dev.usher.acceptance.factors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.usher.ErrorCode;
import dev.usher.acceptance.factors.MailingApp.Shape;
import dev.usher.adapters.Adapters;
import dev.usher.store.Store;
import dev.usher.testing.ChildJvm;
import dev.usher.testing.Ports;
import dev.usher.testing.RealApp;
import dev.usher.testing.SelfSigned;
import dev.usher.testing.UsherCli;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import jakarta.mail.Flags;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An adapter file's steps, with real GreenMail over TLS and real Mailpit. */
@Tag("services")
class MailServersTest {
  private static final String ADAPTER =
      """
      version: 1
      name: shop
      envs:
        test: { app: "%s", network: { ca: "%s" } }
      users:
        bob:
          username: bob@example.test
          password: plain:Correct-Horse-9
          mailbox: %s
      login:
        start:
          post: ${app}/login
          form: { user: "${username}", password: "${password}" }
          then: [{ when: { status: 200 }, goto: code }]
        code:
          post: ${app}/code
          form: { code: "${mail.code}" }
          then: [{ when: { status: 303 }, done: true }, { fail: bad_credentials }]
      """;
  private static final String BOB = "bob@example.test";

  @TempDir static Path keys;
  private static Path certificate;
  private static GreenMail greenMail;

  @TempDir Path folder;

  @BeforeAll
  static void startGreenMail() {
    Path identity = new SelfSigned(keys).identity("imap", "DNS:localhost");
    certificate = keys.resolve("imap.crt");
    System.setProperty("greenmail.tls.keystore.file", identity.toString());
    System.setProperty("greenmail.tls.keystore.password", "imap");
    greenMail =
        new GreenMail(
            new ServerSetup[] {ServerSetup.SMTP.dynamicPort(), ServerSetup.IMAPS.dynamicPort()});
    greenMail.start();
    greenMail.setUser(BOB, BOB, "Mail-Horse-7");
  }

  @AfterAll
  static void stopGreenMail() {
    greenMail.stop();
  }

  private static String imap(String host, String password) {
    return "{ imap: 'imaps://%s:%d', password: 'plain:%s' }"
        .formatted(host, greenMail.getImaps().getPort(), password);
  }

  /** In UTF-16 and base64, beside an attachment that has a code of its own. */
  private static void send(int port, String address, String html) {
    Properties settings = new Properties();
    settings.putAll(
        Map.of(
            "mail.smtp.host",
            "127.0.0.1",
            "mail.smtp.port",
            "" + port,
            "mail.smtp.localhost",
            "localhost"));
    try {
      MimeBodyPart body = new MimeBodyPart();
      body.setText(html, "UTF-16LE", "html");
      body.setHeader("Content-Transfer-Encoding", "base64");
      MimeBodyPart attachment = new MimeBodyPart();
      attachment.setText("Code: 999999");
      attachment.setFileName("terms.txt");
      MimeMessage message = new MimeMessage(Session.getInstance(settings));
      message.setFrom("shop@example.test");
      message.setRecipients(Message.RecipientType.TO, address);
      message.setSubject("Grüße", "ISO-8859-1");
      message.setContent(new MimeMultipart(body, attachment));
      Transport.send(message);
    } catch (MessagingException e) {
      throw new IllegalStateException(e);
    }
  }

  private Path adapter(MailingApp app, String mailbox) throws IOException {
    return Files.writeString(
        folder.resolve("usher.yaml"), ADAPTER.formatted(app.site.url(), certificate, mailbox));
  }

  @Test
  void aCrowdCausesOneMailThroughImap() throws Exception {
    crowd(greenMail.getSmtp().getPort(), imap("localhost", "Mail-Horse-7"));

    assertThat(greenMail.getReceivedMessages()).hasSize(3).noneMatch(MailServersTest::wasTouched);
  }

  private static boolean wasTouched(MimeMessage message) {
    try {
      return message.isSet(Flags.Flag.SEEN) || message.isSet(Flags.Flag.DELETED);
    } catch (MessagingException e) {
      throw new IllegalStateException(e);
    }
  }

  @Test
  void aCrowdCausesOneMailThroughMailpit() throws Exception {
    int smtp = Ports.reserve();
    try (RealApp mailpit = RealApp.start(RealApp.Kind.MAILPIT, Map.of("SMTP_PORT", "" + smtp))) {
      crowd(smtp, "{ mailpit: '%s', subject: grüße }".formatted(mailpit.url()));
    }
  }

  private void crowd(int smtp, String mailbox) throws Exception {
    send(smtp, BOB, "Your code is 111111");
    BiConsumer<String, String> post =
        (address, html) -> {
          send(smtp, "jim" + address, "Your code is 222222");
          send(smtp, address, html);
        };
    try (MailingApp app = new MailingApp(Shape.PASSWORD_THEN_CODE, post)) {
      String file = adapter(app, mailbox).toString();
      List<UsherCli.Running> processes =
          Stream.generate(
                  () ->
                      new UsherCli.Running(
                          ChildJvm.of(
                              EightCallers.class, file, folder.resolve("store").toString())))
              .limit(4)
              .toList();

      processes.forEach(process -> assertThat(process.finish().ok().out().lines()).hasSize(8));

      assertThat(app.issued).hasSize(1).isEqualTo(app.tried);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "localhost, Wrong-Horse-7, refused the username or password",
    "127.0.0.1, Mail-Horse-7, TLS failed"
  })
  void anImapServerThatCannotBeUsedIsNamedWithTheCause(String host, String password, String cause)
      throws IOException {
    try (MailingApp app = new MailingApp(Shape.PASSWORD_THEN_CODE, (address, html) -> {});
        Store store = Store.inFolder(folder);
        TokenManager tokens = TokenManager.builder().store(store).build()) {
      Account bob = Adapters.load(adapter(app, imap(host, password))).env("test").user("bob");

      assertThatThrownBy(() -> tokens.login(bob))
          .hasFieldOrPropertyWithValue("code", ErrorCode.CREDENTIAL_UNAVAILABLE)
          .hasMessageContaining(cause)
          .hasMessageNotContaining(password);
    }
  }

  static final class EightCallers {
    public static void main(String[] arguments) {
      Account bob = Adapters.load(Path.of(arguments[0])).env("test").user("bob");
      try (Store store = Store.inFolder(Path.of(arguments[1]));
          TokenManager tokens = TokenManager.builder().store(store).build()) {
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> tokens.login(bob), task -> new Thread(task).start()))
            .limit(8)
            .toList()
            .forEach(login -> System.out.println(login.join()));
      }
    }
  }
}
