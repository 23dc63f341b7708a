package dev.usher.session.internal.login;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.token.Account;
import dev.usher.token.LoginForm;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.passkey.UsersPasskey;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Logs in, has the site register a passkey, and then tries that key in a fresh login. */
public final class PasskeyAdding {
  private final Account account;
  private final FormRung form;

  public PasskeyAdding(LoginHost session, Account account) {
    this.account = account;
    LoginForm how =
        account
            .env()
            .adapter()
            .form(account)
            .orElseThrow(
                () ->
                    invalid(
                        "A passkey is used through the app's form. Give the adapter login: form."));
    if (TokenAccess.get().passkey(account).filter(spec -> spec.source() == null).isEmpty()) {
      throw invalid(
          "No login of %s would use the key. Give the user passkey: stored.".formatted(account));
    }
    if (session.logins().passkeys().find(account).isPresent()) {
      throw UsersPasskey.alreadyStored(account);
    }
    form =
        new FormRung(
            session, account, how, account.env().app(), new LoginCheck(account), People.NOBODY);
  }

  /**
   * Returns whether a login then used the key. It is kept in either case, since the site has it.
   *
   * @param page where the site adds passkeys
   */
  public boolean run(String page, List<String> presses) {
    form.once(account, login -> login.addPasskey(page, presses));
    try {
      // A site that asks for no second factor uses the key only in the password's place.
      return signs(account)
          || (account.hasCredential("password")
              && signs(TokenAccess.get().withoutPassword(account)));
    } catch (UsherException e) {
      throw new UsherException(
          e.code(),
          "The passkey is stored, but the login that was to try it failed: " + e.getMessage(),
          e);
    }
  }

  private boolean signs(Account user) {
    AtomicBoolean signed = new AtomicBoolean();
    try {
      form.once(user, login -> signed.set(login.hasSigned()));
    } catch (UsherException e) {
      if (user.hasCredential("password") || e.code() != ErrorCode.HUMAN_REQUIRED) {
        throw e;
      }
    }
    return signed.get();
  }

  private static UsherException invalid(String message) {
    return new UsherException(ErrorCode.INVALID_CONFIG, message);
  }
}
