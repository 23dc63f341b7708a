package dev.usher.cli.internal.init.recording;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
  public record Member(String name, HttpUrl app, Optional<HttpUrl> api, String loggedIn) {}

  public Realm(String firstEnv, Recording login) {
    this.login = login;
    probe = VerifyProbe.find(login);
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
