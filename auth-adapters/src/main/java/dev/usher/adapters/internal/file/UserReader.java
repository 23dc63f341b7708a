package dev.usher.adapters.internal.file;

import dev.usher.UsherException;
import dev.usher.adapters.internal.source.SourceSyntax;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.token.CredentialSource;
import dev.usher.token.UserSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a {@code users} map. */
final class UserReader {
  private static final List<String> KEYS =
      List.of("username", "password", "totp", "mailbox", "passkey", "secrets");

  private final SourceSyntax sources;
  private final Vocabulary vocabulary;
  private final Map<String, CredentialSource> everyones = new LinkedHashMap<>();

  UserReader(SourceSyntax sources, Vocabulary vocabulary) {
    this.sources = sources;
    this.vocabulary = vocabulary;
  }

  /** Gives a credential to each user who has none of that name. */
  void giveEveryone(String name, Node source) {
    everyones.put(name, source(source));
    vocabulary.defineSecret(name);
  }

  List<UserSpec> read(Map<String, Node> users) {
    if (users.isEmpty() && !everyones.isEmpty()) {
      return List.of(withCredentials(UserSpec.named("default"), everyones));
    }
    return users.entrySet().stream().map(user -> read(user.getKey(), user.getValue())).toList();
  }

  private UserSpec read(String name, Node node) {
    Map<String, CredentialSource> credentials = new LinkedHashMap<>(everyones);
    for (Map.Entry<String, Node> entry : node.allowing(KEYS).entries().entrySet()) {
      switch (entry.getKey()) {
        case "password", "totp" -> credentials.put(entry.getKey(), source(entry.getValue()));
        case "secrets" ->
            entry
                .getValue()
                .entries()
                .forEach(
                    (secret, source) -> {
                      credentials.put(secret, source(source));
                      vocabulary.defineSecret(secret);
                    });
        default -> {}
      }
    }
    String username = node.find("username").map(this::username).orElse(name);
    UserSpec user = withCredentials(UserSpec.named(name).username(username), credentials);
    UserSpec keyed =
        node.find("passkey")
            .map(key -> key.is("stored") ? user.storedPasskey() : user.passkey(source(key)))
            .orElse(user);
    return node.find("mailbox")
        .map(box -> keyed.mailbox(MailboxReader.read(box, username, this::username, this::source)))
        .orElse(keyed);
  }

  private static UserSpec withCredentials(UserSpec user, Map<String, CredentialSource> sources) {
    UserSpec result = user;
    for (Map.Entry<String, CredentialSource> source : sources.entrySet()) {
      result = result.credential(source.getKey(), source.getValue());
    }
    return result;
  }

  /** The name is part of the cache's key, so it cannot come from a source that a hit must skip. */
  private String username(Node node) {
    String text = node.text();
    if (text.startsWith("plain:")) {
      return text.substring("plain:".length());
    }
    if (text.matches("(?s)(file:|cmd:|op://).*")) {
      throw node.error("must be the name itself or env:NAME: it is needed before any login.");
    }
    String template = text.replaceFirst("^env:\\s*(\\w+)$", "\\${os.$1}");
    return Template.parse(template, node.position()).text(sources.os());
  }

  private CredentialSource source(Node node) {
    String text = node.text();
    try {
      return sources.parse(text);
    } catch (UsherException e) {
      throw node.error(String.valueOf(e.getMessage()));
    }
  }
}
