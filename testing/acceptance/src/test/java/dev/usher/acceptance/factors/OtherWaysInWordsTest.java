package dev.usher.acceptance.factors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.form.internal.FormLogin;
import dev.usher.internal.Resources;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which captions on a login page lead to a mail or to a passkey, as the browser reads them. */
class OtherWaysInWordsTest {
  private static SessionManager sessions;
  private static Session session;

  @BeforeAll
  static void start() {
    sessions = SessionManager.builder().build();
    session = sessions.open();
    String words = Resources.function(FormLogin.class, "words.page.js");
    session.page().evaluate("() => { window.words = (" + words + ")(); }");
  }

  @AfterAll
  static void stop() {
    sessions.close();
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          byMail,  Email me a link
          byMail,  Einmalcode anfordern
          byMail,  Recevoir un code par e-mail
          byMail,  Enviar un enlace de acceso
          byMail,  Receber código por e-mail
          byMail,  Ricevi un codice
          byMail,  Stuur mij een inlogcode
          byMail,  Wyślij link logowania
          byMail,  Skicka en engångskod
          byMail,  E-postayla kod gönder
          byMail,  Получить код по почте
          byMail,  確認コードを送信
          byMail,  获取验证码
          byMail,  이메일로 링크 받기
          passkey, Use a security key
          passkey, Usar clave de seguridad
          passkey, Użyj klucza dostępu
          passkey, Вход с ключом безопасности
          passkey, Güvenlik anahtarıyla devam et
          passkey, Gebruik je beveiligingssleutel
          passkey, 패스키 사용
          '',      Send a password reset link
          '',      Get a recovery code
          '',      Recevoir un lien de réinitialisation
          '',      Отправить ссылку для сброса пароля
          '',      Environment link
          '',      Clave de acceso
          """)
  void tellsWhatACaptionOffers(String way, String caption) {
    Object offered =
        session
            .page()
            .evaluate("says => ['byMail', 'passkey'].filter(it => words[it].test(says))", caption);

    assertThat(offered).isEqualTo(way.isEmpty() ? List.of() : List.of(way));
  }
}
