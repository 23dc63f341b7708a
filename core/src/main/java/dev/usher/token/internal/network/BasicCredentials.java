package dev.usher.token.internal.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Login;
import dev.usher.token.Step;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** A name and password for HTTP Basic. */
public record BasicCredentials(String username, Secret password) {
  /** Starts the name under which a login saves its token for an origin. */
  private static final String SAVED_AS = "basic.";

  private static final Pattern CHALLENGE = Pattern.compile("(?i)(^|,)\\s*basic(\\s|,|$)");

  public BasicCredentials {
    if (username.contains(":")) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG, "HTTP Basic cannot send a user name that has a colon in it.");
    }
  }

  /** Whether a {@code WWW-Authenticate} header offers Basic. */
  public static boolean isAskedFor(String challenges) {
    return CHALLENGE.matcher(challenges).find();
  }

  /** What a login by HTTP Basic answers with, by origin. Any other login has nothing. */
  public static Map<Origin, BasicCredentials> of(Login login) {
    Map<Origin, BasicCredentials> found = new HashMap<>();
    login
        .saved()
        .forEach(
            (name, token) -> {
              if (name.startsWith(SAVED_AS + "http")) {
                String[] pair =
                    new String(Base64.getDecoder().decode(token.reveal()), UTF_8).split(":", 2);
                found.put(
                    Origin.of(name.substring(SAVED_AS.length())),
                    new BasicCredentials(pair[0], Secret.of(pair[1])));
              }
            });
    return found;
  }

  /** The success with these credentials saved, for {@link #of} to find. */
  public Step.Done keptIn(Step.Done done, Origin origin) {
    return done.save(SAVED_AS + origin, token());
  }

  /** What follows {@code Basic} in the header. */
  public Secret token() {
    byte[] pair = (username + ":" + password.reveal()).getBytes(UTF_8);
    return Secret.of(Base64.getEncoder().encodeToString(pair));
  }

  public Secret header() {
    return Secret.of("Basic " + token().reveal());
  }

  public void addSecretsTo(Redactor redactor) {
    redactor.add(password).add(token());
  }
}
