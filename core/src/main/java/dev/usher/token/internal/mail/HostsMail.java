package dev.usher.token.internal.mail;

import dev.usher.UsherException;
import dev.usher.token.Account;
import dev.usher.token.internal.mail.MailServer.Arrivals;
import java.io.Reader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A host's own source, whose new messages are those with new ids. */
public record HostsMail(Function<Account, List<ReceivedMail>> recent) implements MailServer {
  @Override
  public Arrivals watch(Reader reader) {
    Set<String> seen = new HashSet<>();
    Arrivals arrivals =
        () -> read(reader.account()).stream().filter(mail -> seen.add(mail.id())).toList();
    arrivals.next();
    return arrivals;
  }

  private List<ReceivedMail> read(Account account) {
    try {
      return recent.apply(account);
    } catch (UsherException coded) {
      throw coded;
    } catch (RuntimeException e) {
      throw MailServer.unreadable(this, "it threw " + e.getClass().getName() + ".");
    }
  }

  @Override
  public boolean isShared() {
    return false;
  }

  @Override
  public String toString() {
    return "the host's mail source";
  }
}
