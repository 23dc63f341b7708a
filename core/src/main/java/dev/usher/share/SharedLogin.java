package dev.usher.share;

import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.share.internal.mail.Bundle;
import dev.usher.state.BrowserState;
import dev.usher.state.Omission;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * A login that a person shared, cut to the origins that were asked for. Try it, then report, so
 * that they know whether they are done. Immutable; {@link #toString()} shows no value.
 */
public final class SharedLogin {
  /** The size of the person's tab, in CSS pixels. */
  public record Viewport(int width, int height) {}

  private final LoginRequest request;
  private final Bundle bundle;

  SharedLogin(LoginRequest request, Bundle bundle) {
    this.request = request;
    this.bundle = bundle;
  }

  /** The origins that were asked for. */
  public List<Origin> origins() {
    return request.origins();
  }

  /** The cookies and storage. */
  public BrowserState state() {
    return bundle.state();
  }

  /** What either side left out, and why. Each is one line, and none holds a value. */
  public List<Omission> leftOut() {
    return bundle.leftOut();
  }

  /** The user agent of the person's browser. Some sites end a login when it changes. */
  public Optional<String> userAgent() {
    return Optional.ofNullable(bundle.device().userAgent());
  }

  /** The person's languages, best first, such as {@code de-DE,de,en}. */
  public Optional<String> acceptLanguage() {
    return Optional.ofNullable(bundle.device().acceptLanguage());
  }

  /** The person's time zone. */
  public Optional<ZoneId> timeZone() {
    return Optional.ofNullable(bundle.device().timeZone());
  }

  /** The size of the tab that they logged in with. */
  public Optional<Viewport> viewport() {
    return Optional.ofNullable(bundle.device().viewport());
  }

  /** The proxy that they logged in through, which whoever uses the login must use too. */
  public Optional<ProxyServer> proxy() {
    return Optional.ofNullable(bundle.proxy());
  }

  /**
   * Writes it as a share bundle, which {@code StateFile} reads, to a file that only this user can
   * read. The file holds live credentials, but not the proxy's.
   *
   * @throws UsherException {@code io_error} if it cannot be written
   */
  public void write(Path file) {
    bundle.write(origins(), file);
  }

  /** Tells the person that the login works. */
  public void reportWorked() {
    request.report(true, "");
  }

  /** Tells the person that it does not, as {@link LoginRequest#report} does. */
  public void reportFailed(String why) {
    request.report(false, why);
  }

  @Override
  public String toString() {
    return "SharedLogin[" + state() + "]";
  }
}
