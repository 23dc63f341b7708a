package dev.usher.adapters.internal.file;

import dev.usher.UsherException;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.token.CredentialSource;
import dev.usher.token.Mailbox;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads a user's {@code mailbox}. */
final class MailboxReader {
  private static final List<String> SERVERS = List.of("mailpit", "imap");
  private static final List<String> KEYS =
      List.of(
          "mailpit",
          "imap",
          "username",
          "password",
          "address",
          "from",
          "subject",
          "pattern",
          "timeout");

  private MailboxReader() {}

  /**
   * @param text reads a setting, which may name the operating system's variables
   * @param username the user's, which is also the default for IMAP
   */
  static Mailbox read(
      Node node,
      String username,
      Function<Node, String> text,
      Function<Node, CredentialSource> source) {
    String server = node.allowing(KEYS).oneOf(SERVERS);
    Node place = node.require(server);
    String url = text.apply(place);
    String name = node.find("username").map(text).orElse(username);
    Optional<CredentialSource> password =
        (server.equals("imap") ? Optional.of(node.require("password")) : node.find("password"))
            .map(source);
    Mailbox mailbox =
        at(
                place,
                () ->
                    password
                        .map(
                            it ->
                                server.equals("imap")
                                    ? Mailbox.imap(url, name, it)
                                    : Mailbox.mailpit(url, name, it))
                        .orElseGet(() -> Mailbox.mailpit(url)))
            .address(node.find("address").map(text).orElse(""))
            .from(node.find("from").map(text).orElse(""))
            .subject(node.find("subject").map(text).orElse(""));
    Mailbox filtered = node.find("pattern").map(it -> mailbox.pattern(pattern(it))).orElse(mailbox);
    return node.find("timeout")
        .map(it -> filtered.timeout(Duration.ofSeconds(it.integer(1, 600))))
        .orElse(filtered);
  }

  private static Pattern pattern(Node node) {
    try {
      return Pattern.compile(node.text());
    } catch (PatternSyntaxException e) {
      throw node.error("is not a regular expression: " + e.getDescription() + ".");
    }
  }

  private static Mailbox at(Node node, Supplier<Mailbox> make) {
    try {
      return make.get();
    } catch (UsherException e) {
      throw node.error(String.valueOf(e.getMessage()));
    }
  }
}
