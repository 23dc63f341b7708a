package dev.usher.token.internal.credential;

import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.mail.ExpectedMail;
import dev.usher.token.internal.mail.MailServer;
import dev.usher.token.internal.passkey.PasskeyTable;
import dev.usher.token.internal.passkey.UsersPasskey;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt needs in order to use a user's mailbox or passkey.
 *
 * @param trust whom an account's env trusts
 * @param claimMail takes a message's digest, and says whether no other login has used it
 * @param passkeys null where there is no store
 */
public record FactorSources(
    Function<Account, MailServer.Trust> trust,
    Predicate<String> claimMail,
    @Nullable PasskeyTable passkeys) {

  Optional<ExpectedMail> watchMail(Account account, Redactor redactor) {
    Predicate<String> leadsHome = link -> CredentialRule.objection(account, link).isEmpty();
    return TokenAccess.get()
        .mailbox(account)
        .map(
            spec ->
                new ExpectedMail(
                    spec, account, () -> trust.apply(account), redactor, leadsHome, claimMail));
  }

  Optional<UsersPasskey> passkey(Account account, Redactor redactor) {
    PasskeyTable table = passkeys;
    return table == null
        ? Optional.empty()
        : TokenAccess.get()
            .passkey(account)
            .map(spec -> new UsersPasskey(account, table, spec, redactor));
  }
}
