package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.token.internal.mail.HostsMail;
import dev.usher.token.internal.mail.ImapModule;
import dev.usher.token.internal.mail.MailServer;
import dev.usher.token.internal.mail.MailboxSpec;
import dev.usher.token.internal.mail.Mailpit;
import java.time.Duration;
import java.util.regex.Pattern;

/**
 * Where a user's login codes and links arrive. Immutable: each setter returns a changed copy.
 *
 * <p>A login considers only messages that arrive after it began. It never uses one twice, deletes
 * one, or follows a link to an origin that is not the env's. Senders are easy to forge, so {@link
 * #from} keeps out noise and not an attacker.
 */
public final class Mailbox {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  final MailboxSpec spec;

  private Mailbox(MailboxSpec spec) {
    this.spec = spec;
  }

  private static Mailbox at(MailServer server) {
    return new Mailbox(new MailboxSpec(server, "", "", "", null, Duration.ofMinutes(1)));
  }

  /** A host's own source. */
  public static Mailbox of(MailSource source) {
    return at(
        new HostsMail(
            account -> source.recent(account).stream().map(mail -> mail.content).toList()));
  }

  /** A Mailpit server, by the URL of its web page. */
  public static Mailbox mailpit(String url) {
    return at(new Mailpit(url, "", null));
  }

  /** A Mailpit server that asks for HTTP Basic. */
  public static Mailbox mailpit(String url, String username, CredentialSource password) {
    return at(new Mailpit(url, username, password));
  }

  /**
   * An IMAP folder, which is only read. It needs {@code dev.usher:usher-imap} on the class path.
   *
   * @param url {@code imaps://host[:port][/folder]}; or {@code imap://}, which must offer STARTTLS
   *     unless it is on loopback. The env's certificate authorities are trusted too.
   * @throws UsherException {@code invalid_config} if the URL is malformed, or the module is missing
   */
  public static Mailbox imap(String url, String username, CredentialSource password) {
    return at(ImapModule.load().server(url, username, password));
  }

  /** Sets the address that the app writes to. The default is the user name. */
  public Mailbox address(String address) {
    return new Mailbox(
        new MailboxSpec(
            spec.server(), address, spec.sender(), spec.subject(), spec.pattern(), spec.timeout()));
  }

  /** Considers only messages from this address or, given as {@code @example.com}, this domain. */
  public Mailbox from(String sender) {
    return new Mailbox(
        new MailboxSpec(
            spec.server(), spec.address(), sender, spec.subject(), spec.pattern(), spec.timeout()));
  }

  /** Considers only messages whose subject contains this text, in any case. */
  public Mailbox subject(String text) {
    return new Mailbox(
        new MailboxSpec(
            spec.server(), spec.address(), spec.sender(), text, spec.pattern(), spec.timeout()));
  }

  /**
   * Says what the code or the link looks like, in the place of Usher's own judgement. The code is
   * the pattern's first group, or else its whole match. A link counts if the pattern is found in
   * it.
   */
  public Mailbox pattern(Pattern pattern) {
    return new Mailbox(
        new MailboxSpec(
            spec.server(), spec.address(), spec.sender(), spec.subject(), pattern, spec.timeout()));
  }

  /** Sets how long a login waits for its message. The default is a minute, and the most is ten. */
  public Mailbox timeout(Duration timeout) {
    if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(LONGEST_WAIT) > 0) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "A mailbox's timeout must be above zero, and at most 10 minutes.");
    }
    return new Mailbox(
        new MailboxSpec(
            spec.server(), spec.address(), spec.sender(), spec.subject(), spec.pattern(), timeout));
  }

  @Override
  public String toString() {
    return spec.server().toString();
  }
}
