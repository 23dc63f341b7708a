package dev.usher.cli.internal.init;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.init.draft.AdapterText;
import dev.usher.cli.internal.init.draft.Draft;
import dev.usher.cli.internal.init.recording.Realm;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.TypedValues;
import dev.usher.cli.internal.init.recording.Urls;
import dev.usher.secret.Secret;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.UserSpec;
import dev.usher.token.internal.Logins;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Drafts the quickest kind of login that can be proved: steps, or else the form or a person. */
record Drafting(
    List<Realm> realms,
    AdapterText text,
    UserOptions credentials,
    Path file,
    Proof proof,
    Consumer<String> progress) {
  /** After Usher's own login. It returns the kind of login that the file has. */
  String unattended(UserSpec user) throws IOException {
    Optional<String> obstacle = bySteps(user);
    if (obstacle.isEmpty()) {
      return "scripted";
    }
    progress.accept("Using the app's form, because " + obstacle.get() + ".");
    FrontendAdapter draft = proof.write(text.form(realms, obstacle.get(), users()));
    realms.forEach(realm -> accounts(draft, realm, env -> env.user(user)).forEach(proof::byForm));
    return "form";
  }

  /** After a person's login, in which they may have done what Usher cannot. */
  String afterPerson(Logins logins) throws IOException {
    TypedValues typed = first().typed();
    Secret password = typed.password();
    Optional<String> obstacle;
    if (password == null || typed.username().isEmpty()) {
      obstacle = Optional.of("no user name and password were typed");
    } else if (typed.code() != null && credentials.totp == null) {
      obstacle = Optional.of("the app asks for a one-time code, and init was given no --totp");
    } else {
      // They have spent the present code, which the store does not know.
      credentials
          .seed(typed.username())
          .filter(unused -> typed.code() != null)
          .ifPresent(it -> logins.totp(typed.username(), it));
      obstacle = bySteps(credentials.atHand(typed.username(), password));
    }
    if (obstacle.isEmpty()) {
      return "scripted";
    }
    if (realms.stream().anyMatch(realm -> realm.login.selectors().loggedIn().isEmpty())) {
      throw new UsherException(
          ErrorCode.NOT_LOGGED_IN,
          Urls.base(first().app())
              + " looks the same after the login as before it. Give the URL of a page that changes for a user who is logged in.");
    }
    FrontendAdapter draft = proof.write(text.human(realms, obstacle.get()));
    realms.forEach(
        realm -> proof.byPerson(accounts(draft, realm, Env::defaultUser), realm.login.after()));
    return "human";
  }

  /** Writes and proves steps, or says why not. */
  private Optional<String> bySteps(UserSpec user) throws IOException {
    Optional<String> obstacle =
        realms.stream().flatMap(it -> Draft.obstacle(it.login).stream()).findFirst();
    if (obstacle.isPresent()) {
      return obstacle;
    }
    Draft steps = Draft.of(first(), realms.get(0).probe());
    if (steps.doubt().isPresent()) {
      return steps.doubt();
    }
    try {
      FrontendAdapter draft = proof.write(text.scripted(realms, steps, users()));
      progress.accept("Wrote " + file + ". Checking it.");
      realms.forEach(realm -> proof.bySteps(accounts(draft, realm, env -> env.user(user))));
      return Optional.empty();
    } catch (UsherException e) {
      if (e.code() == ErrorCode.LOCKED || e.code() == ErrorCode.INTERRUPTED) {
        throw e;
      }
      return Optional.of("its requests did not log in when they were repeated (" + e.code() + ")");
    }
  }

  private Recording first() {
    return realms.get(0).login;
  }

  private Map<String, ?> users() {
    return Map.of(first().typed().username(), credentials.forAdapter(file));
  }

  private static List<Account> accounts(
      FrontendAdapter draft, Realm realm, Function<Env, Account> user) {
    return realm.members.stream().map(member -> user.apply(draft.env(member.name()))).toList();
  }
}
