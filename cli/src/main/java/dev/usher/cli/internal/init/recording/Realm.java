package dev.usher.cli.internal.init.recording;

import dev.usher.token.Account;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import okhttp3.HttpUrl;

/** One recorded login, and the envs that accept it. */
public final class Realm {
  public final Recording login;
  public final List<Member> members = new ArrayList<>();
  private Optional<VerifyProbe> probe;

  /**
   * An env of the realm.
   *
   * @param api where the login goes, if that is not the app's origin
   */
  public record Member(
      String name, HttpUrl app, Optional<HttpUrl> api, Optional<String> loggedIn) {}

  /**
   * @param sites gives the account by whose network a URL is reached
   */
  public Realm(String firstEnv, Recording login, Function<HttpUrl, Account> sites) {
    this.login = login;
    probe = VerifyProbe.find(login, sites);
    members.add(new Member(firstEnv, login.app(), login.api(), login.selectors().loggedIn()));
  }

  /** A verify that holds for every member. */
  public Optional<VerifyProbe> probe() {
    return probe;
  }

  /** Gives up a verify that does not hold for some member. */
  public void dropProbe() {
    probe = Optional.empty();
  }
}
