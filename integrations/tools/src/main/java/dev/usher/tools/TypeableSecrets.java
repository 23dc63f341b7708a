package dev.usher.tools;

import com.microsoft.playwright.Frame;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.Session;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.Logins;
import dev.usher.tools.internal.input.Typing;
import org.jspecify.annotations.Nullable;

/** Decides whether a credential may go into a field, and only then reads it. */
final class TypeableSecrets {
  private final @Nullable TokenManager tokens;

  TypeableSecrets(@Nullable TokenManager tokens) {
    this.tokens = tokens;
  }

  Secret forField(String name, Typing field, Session session) {
    Account account = session.account().filter(user -> user.hasCredential(name)).orElse(null);
    if (tokens == null || account == null) {
      throw new UsherException(
          ErrorCode.NOT_FOUND,
          "This session's user has no credential of that name. Call handoff_request instead.");
    }
    // The field's own frame receives the text, and the top page is what a frame can be lured into.
    requireOwnOrigin(session.page().url(), account);
    Frame frame = field.field().ownerFrame();
    Origin origin = requireOwnOrigin(frame == null ? "" : frame.url(), account);
    // In a search box or a comment, the model could read a lasting secret back, or publish it.
    if (!name.equals("totp") && !field.isPassword()) {
      throw new UsherException(
          ErrorCode.UNSAFE_DESTINATION,
          "That credential goes only into a password field. Choose one, or call handoff_request.");
    }
    return Logins.of(tokens).credential(account, name, origin);
  }

  private static Origin requireOwnOrigin(String url, Account account) {
    return Origin.parse(url)
        .filter(account.env().origins()::contains)
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.UNSAFE_DESTINATION,
                    "This user's credentials go only to %s, and that field is elsewhere. Tell the user."
                        .formatted(account.env().origins())));
  }
}
