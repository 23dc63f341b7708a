/**
 * What login pages say, in the languages that they are most often written in. A field's type, its
 * `autocomplete` and its place count for more than these, so a form in another language is still found.
 *
 * @returns {import("./login").Words}
 */
() => {
  /**
   * Phrases are divided by commas. A space is any short gap or none, and `*` lets a word go on. In
   * scripts that put spaces between words, a phrase matches only whole words.
   *
   * @param {string} list
   */
  const anyOf = (list) => {
    const letter = "[a-zà-ɏа-џ]";
    const spaced = new RegExp(`^${letter}`, "i");
    const phrases = list.split(/,\s+/).map((phrase) => {
      const body = phrase.trim().replaceAll(" ", "[\\s_-]?").replaceAll("'", "['’]");
      return body.replaceAll("*", `${letter}*`).replaceAll("…", ".{0,40}");
    });
    const whole = phrases.filter((phrase) => spaced.test(phrase.replace(/^\(/, "")));
    const parts = phrases.filter((phrase) => !whole.includes(phrase));
    return new RegExp(
      [`(?<!${letter})(?:${whole.join("|")})(?!${letter})`, ...parts].join("|"),
      "i",
    );
  };

  /** @type {(topic: RegExp, exception: RegExp) => RegExp} */
  const except = (topic, exception) =>
    new RegExp(`^(?!.*(?:${exception.source})).*(?:${topic.source})`, "is");

  const reset =
    anyOf(`reset*, recover*, zurücksetz*, réinitialis*, restablec*, recuper*, redefin*, reimpost*,
    herstel*, zreset*, återställ*, sıfırla*, сброс*, восстанов*, 再設定, リセット, 重置, 재설정`);

  return {
    login: anyOf(`log in, log on, sign in, sign on, log me in, sign me in, authenticate, anmelden,
      anmeldung, einloggen, se connecter, connexion, me connecter, connectez vous, s'identifier,
      identifiez vous, iniciar sesión, inicia sesión, iniciar sessão, acceder, acceso, accedir, acessar,
      entrar, ingresar, accedi, entra, inloggen, aanmelden, zaloguj( się)?, logowanie, přihlásit( se)?,
      přihlášení, prihlásiť( sa)?, logga in, logg inn, log ind, kirjaudu( sisään)?, bejelentkezés,
      belépés, autentificare, conectare, giriş( yap)?, oturum aç, masuk, đăng nhập, войти, вход,
      авторизация, увійти, вхід, σύνδεση, είσοδος, ログイン, サインイン, 登\\s?[录錄入陆], 로그인,
      تسجيل الدخول, دخول, ورود, התחבר, כניסה, เข้าสู่ระบบ, लॉग इन, साइन इन`),
    logout:
      anyOf(`log out, log off, sign out, sign off, abmelden, ausloggen, déconnexion, déconnecter,
      cerrar sesión, salir, sair, terminar sessão, esci, disconnetti, uitloggen, afmelden, wyloguj*,
      odhlásit, logga ut, logg ut, log ud, kirjaudu ulos, kijelentkezés, deconectare, çıkış, keluar,
      đăng xuất, выйти, выход, вийти, αποσύνδεση, ログアウト, サインアウト, 退出, 登出, 注销, 로그아웃,
      خروج, התנתק, ออกจากระบบ`),
    register:
      anyOf(`sign up, regist*, create…account, join, get started, konto erstellen, s'inscrire,
      inscri*, créer…compte, crear…cuenta, regístr*, criar…conta, cadastr*, iscriviti, zarejestruj*,
      rejestracja, skapa konto, kayıt ol, üye ol, daftar, đăng ký, регистрация, зарегистр*, 新規登録,
      会員登録, 注册, 註冊, 회원가입`),
    go: anyOf(`continue, next, submit, verify, confirm, proceed, enter, unlock, go, ok, weiter,
      fortfahren, bestätigen, absenden, continuer, suivant, valider, continuar, siguiente, enviar,
      avançar, próximo, verificar, avanti, continua, volgende, doorgaan, dalej, nästa, devam, ileri,
      далее, продолжить, подтвердить, 次へ, 続行, 確認, 送信, 下一步, 继续, 确定, 提交, 다음, 확인, التالي`),
    save: anyOf(`save, update, change, create, add, apply, invite, delete, set password, reset password,
      install, speichern, ändern, enregistrer, modifier, guardar, cambiar, salvar, alterar, salva,
      opslaan, zapisz, сохранить, изменить, 保存, 変更, 修改, 저장, 변경`),
    provider:
      anyOf(`with, via, using, mit, über, avec, con, com, met, przez, через, sso, single sign on,
      google, facebook, apple, microsoft, github, okta, saml, openid, passkey, security key`),
    ownMeans: anyOf(
      `password, e mail, user name, credentials, passwort, mot de passe, contraseña, senha`,
    ),
    aside:
      anyOf(`forgot*, forget, lost, trouble, help, can't, cannot, show, hide, reveal, toggle, cancel,
      back, close, clear, resend, another, history, vergessen, abbrechen, zurück, oubli*, annuler,
      olvid*, cancelar, esquec*, dimentica*, vergeten, забыли, отмена, 忘, 찾기`),
    name: anyOf(`user*, login*, log in, logon, e mail*, mail, account*, identif*, member*, uid, uname, usr,
      id, nick*, phone, mobile, benutzer*, kennung, utilisateur, courriel, usuari*, usuário, correo,
      utente, gebruiker*, użytkownik*, uživatel*, användar*, bruker*, käyttäjä*, kullanıcı*, логин,
      пользовател*, почта, ユーザ, メール, アカウント, 用户, 账号, 帐号, 帳號, 邮箱, 아이디, 이메일, المستخدم`),
    notName:
      anyOf(`(last|first|sur|family|full|given) name, company, organi[sz]ation, tenant, workspace,
      domain, realm, server, host*, database, db, port, zip, postal, birth*, language, firma, mandant`),
    password: anyOf(`password, passwd, pwd, passwort, kennwort, mot de passe, contraseña, senha,
      wachtwoord, hasło, heslo, lösenord, şifre, пароль, パスワード, 密码, 密碼, 비밀번호`),
    newPassword:
      anyOf(`new, confirm*, repeat, retype, re enter, again, choose, create, neu*, wiederhol*,
      bestätig*, nouveau, nuev*, repet*, repit*, nova, nuova, conferma, nieuw*, nowe, нов*, повтор*,
      подтвер*, 新, 確認, 确认, 새`),
    search:
      anyOf(`search*, query, keywords?, q, such*, recherch*, busca*, búsqueda, pesquis*, cerca, zoek*,
      szukaj, поиск, 検索, 搜索, 검색`),
    newsletter:
      anyOf(`newsletter, subscri*, mailing list, comments?, contact, feedback, invite, notify,
      abonn*, suscr*, подпис*, 订阅`),
    code: anyOf(`t?otp*, 2fa, tfa, mfa*, one time, two factor, two step, 2 step, second factor,
      authenticator, (verification|authentication|security|auth) code, (6|six) digit, einmal*,
      bestätigungscode, zwei faktor*, code de vérification, usage unique, código de verifica*,
      codice di verifica, одноразов*, код подтверждения, ワンタイム, 認証コード, 確認コード, 动态, 인증`),
    anyCode: anyOf(
      `code, passcode, token, pin, código, codice, kod, kód, код, コード, 码, 碼, 코드`,
    ),
    notCode: anyOf(
      `recovery, backup, scratch, zip, post*, promo*, coupon, country, invit*, client, company`,
    ),
    authenticator: anyOf(`authenticator, authentication app, totp, app, application, aplicación`),
    sent: anyOf(`sent, e mailed, texted, sms, text message, inbox, check your (e mail|mail), gesendet,
      geschickt, envoyé, enviado, enviamos, inviato, отправ*, 送信しました, 已发送`),
    device:
      anyOf(`check your (e mail|mail|inbox|phone|device), (approve|confirm)…(sign in|log in|request),
      push notification, security key, use your passkey, verify (your identity|it's you|your e mail),
      two factor, two step, 2 step, multi factor, authenticator, security question, magic link`),
    byMail: except(
      anyOf(`magic link, (log in|sign in|e mail) link, (send|e mail|mail|get|request)…(link|code|token),
      (with|use|via|using)…(link|one time (code|token)), (with|use) an? (e mail )?code, passwordless, without…password,
      *(link|code) (senden|anfordern), anmeldelink, lien magique, (envoy*|recevoir)…(lien|code), enlace mágico,
      (envi[ae]*|enví*|invia*|recib*|receb*|ricevi)…(enlace|link|código|codice), (stuur|verstuur)…(link|code),
      (wyślij|skicka)…(link|länk|kod), (kod*|bağlantı*) gönder, (пришл*|отправ*|получить)…(ссылку|код),
      (リンク|コード)を(送|受), (发送|获取)…(链接|码), (링크|코드) (받기|보내기|전송)`),
      reset,
    ),
    push: anyOf(`approve…(sign in|log in|request|notification), confirm…(phone|device|app), push (notification|sent),
      (sent|pushed)…(notification|push|log in request), check your (phone|device), tap (yes|approve|\\d+),
      (enter|select|tap|match) the number, waiting for…approv*, anmeld*…(genehmigen|bestätigen), approuv*…connexion`),
    passkey:
      anyOf(`pass keys?, security keys?, webauthn, fido2?, hardware key, sicherheitsschlüssel, clé d'accès,
      clé de sécurité, llave de (acceso|seguridad), clave de seguridad, chave de (acesso|segurança),
      chiave di (accesso|sicurezza), beveiligingssleutel, toegangssleutel, klucz* (dostępu|bezpieczeństwa),
      säkerhetsnyckel, (geçiş|güvenlik) anahtar*, ключ* (доступа|безопасности), パスキー, セキュリティキー,
      通行密钥, 安全密钥, 패스키, 보안 키`),
    enrol:
      anyOf(`add, set up, create, new, enrol*, hinzufügen, einrichten, erstellen, ajouter, créer, añadir, agregar, crear,
      adicionar, aggiungi, toevoegen, voeg…toe, dodaj, lägg till, ekle, добавить, 追加, 登録, 添加, 추가`),
    captcha: anyOf(`(re|h)?captcha*, turnstile, not a robot, are (a )?human, you're (a )?human,
      (characters|text|letters|code)…(image|picture|you see|you hear), kein roboter, pas un robot,
      no soy un robot, капча, с картинки, не робот, 画像認証, 图形验证, 자동입력`),
    cookies: anyOf(`cookies?, tracking, your privacy, куки, クッキー, çerez*, ciasteczk*`),
    decline:
      anyOf(`reject*, decline, deny, refuse*, necessary, essential, no thanks, not now, later, close,
      dismiss, skip, got it, ablehnen, notwendige, schließen, fermer, rechazar, cerrar, rejeitar, fechar,
      rifiuta, chiudi, weigeren, sluiten, odrzuć, отклонить, закрыть, 拒否, 閉じる, 拒绝, 关闭, 닫기, ^[×✕✖x]$`),
    accept:
      anyOf(`accept*, agree, allow, authori[sz]e, approve, grant, consent, understand, akzeptieren,
      zustimmen, erlauben, zulassen, einverstanden, j'accepte, autoriser, acept*, permitir, autorizar,
      aceit*, accett*, akkoord, akceptuj*, принять, принимаю, разрешить, соглас*, 同意, 許可, 允许, 授权, 동의`),
    consent: anyOf(`terms, conditions, agreement, privacy policy, eula, consent, authori[sz]e,
      authori[sz]ation, permissions?, grant access, (wants|would like|is requesting|is asking)…access,
      nutzungsbedingungen, agb, zugriff, einwilligung, autoris*, términos, condiciones, termos, termini,
      voorwaarden, regulamin, услови*, соглашение, 利用規約, 条款, 授权, 약관`),
    picker:
      anyOf(`(pick|choose|select)…(account|user|profile), who's…(signing|logging), konto…wählen,
      chois*…compte, (elige|selecciona)…cuenta, escolh*…conta, scegli…account, выберите…(аккаунт|запись),
      アカウント…選択, 选择…[帐账]`),
    otherAccount: anyOf(`(another|different|other) (account|user), add account, anderes konto,
      autre compte, otra cuenta, outra conta, altro account, другой аккаунт, 別のアカウント, 其他[帐账]`),
    stay: anyOf(`(stay|remain|keep me|keep you) (signed|logged) in, (trust|remember) this (browser|device),
      angemeldet bleiben, rester connecté, mantener…sesión, continuar conectado, rimanere connesso,
      aangemeld blijven, не выходить, оставаться в системе, サインインの状態を維持, 保持登录, 로그인 상태`),
    yes: anyOf(`yes, stay, keep, trust, ja, oui, sí, sim, sì, tak, да, はい, 是, 예`),
    account: anyOf(
      `my account, account, mein konto, mon compte, mi cuenta, minha conta, личный кабинет`,
    ),
    refusal:
      anyOf(`(invalid|incorrect|wrong|bad|unknown|unrecogni[sz]ed)…(password|credentials?|user*|login|code|e mail|account),
      (password|credentials?|user name|login|code)…(invalid|incorrect|wrong|not (correct|valid|match|recogni[sz]ed)),
      (log in|sign in|logon|authentication) (has )?(failed|failure|error|unsuccessful), access denied,
      (failed|unable) to (log|sign) in, falsch*, ungültig*, fehlgeschlagen, incorrect[eoa]s?, invalides?,
      inválid*, erron*, errat[aoie], onjuist*, ongeldig*, nieprawidłow*, błędn*, felaktig*, hatalı,
      yanlış, неверн*, неправильн*, невірн*, 正しくありません, 間違, 错误, 不正确, 錯誤, 올바르지, 잘못`),
    locked: anyOf(`(account|user|address)…(locked|blocked|disabled|suspended|banned),
      too many…(attempts|tries|requests|failures|logins), gesperrt, verrouillé, bloquead*, заблокирован*`),
    loading:
      anyOf(`loading, please wait, one moment, redirecting, connecting, (signing|logging) (you )?in,
      checking, lädt, laden, bitte warten, chargement, cargando, carregando, загрузка, 読み込み, 加载`),
  };
};
