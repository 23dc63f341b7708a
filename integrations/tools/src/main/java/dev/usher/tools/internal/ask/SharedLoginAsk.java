package dev.usher.tools.internal.ask;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.handoff.HandoffStatus;
import dev.usher.session.Session;
import dev.usher.session.internal.login.PersonWait.Progress;
import dev.usher.session.internal.login.SharedLoginWait;
import dev.usher.share.LoginRequest;
import dev.usher.token.Account;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A request for a shared login, which goes into a session and is remembered for its sites. */
public final class SharedLoginAsk implements Ask {
  private final LoginRequest request;
  private final SharedLoginWait person;
  private final RememberedLogins remembered;
  private volatile RememberedLogins.@Nullable Kept kept;

  public SharedLoginAsk(LoginRequest request, Session session, RememberedLogins remembered) {
    this.request = request;
    this.remembered = remembered;
    person =
        new SharedLoginWait(
            request,
            login -> {
              session.load(login);
              if (remembered.canKeep(session)) {
                kept = remembered.keep(session, login.origins());
              }
            });
  }

  @Override
  public String id() {
    return request.id();
  }

  @Override
  public ObjectNode status(Duration wait) {
    Progress progress = person.await(wait);
    if (progress.status() != HandoffStatus.DONE) {
      return Ask.describe(progress.status(), progress.message());
    }
    ObjectNode status =
        Ask.describe(
            HandoffStatus.DONE,
            "The login is in the session, and old refs are void. Navigate to the site, check that it"
                + " is logged in, and call login_report.");
    return kept == null ? status : kept.addTo(status);
  }

  /** Tells the person. A login that did not work is forgotten. */
  public void report(boolean worked, String message) {
    request.report(worked, message);
    Account login = kept == null ? null : kept.login();
    if (!worked && login != null) {
      remembered.forget(login);
      kept = null;
    }
  }

  @Override
  public void cancel() {
    person.cancel();
  }
}
