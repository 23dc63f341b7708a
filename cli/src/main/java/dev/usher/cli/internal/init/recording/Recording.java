package dev.usher.cli.internal.init.recording;

import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * One login, as it was seen.
 *
 * @param start the URL that the user gave, which may be the login page's
 * @param app the app's own URL
 * @param home where a session must open to be logged in, which is mostly the app's URL
 * @param exchanges from the first page until the app had come to rest, logged in
 * @param revisit those of opening the app once more
 * @param links where the logged-in page's links lead
 * @param before what the browser held before the login
 * @param after what it held once logged in
 */
public record Recording(
    HttpUrl start,
    HttpUrl app,
    HttpUrl home,
    String title,
    TypedValues typed,
    List<RecordedExchange> exchanges,
    List<RecordedExchange> revisit,
    List<HttpUrl> links,
    BrowserState before,
    BrowserState after,
    Selectors selectors) {

  /**
   * What tells the two states of the page apart, as far as anything was found to.
   *
   * @param signsOfLogin what only a user is shown, the best first
   */
  public record Selectors(List<String> signsOfLogin, Optional<String> loggedOut) {
    public Optional<String> loggedIn() {
      return signsOfLogin.stream().findFirst();
    }
  }

  /** The exchanges that sent the password or the code. */
  public List<RecordedExchange> withCredentials() {
    return Stream.of(firstWith(typed.password()), firstWith(typed.code()))
        .flatMap(Optional::stream)
        .distinct()
        .sorted()
        .toList();
  }

  /** The exchanges from the password's on. */
  public List<RecordedExchange> sincePassword() {
    return withCredentials().stream()
        .findFirst()
        .map(first -> exchanges.stream().filter(it -> !it.isBefore(first)).toList())
        .orElse(List.of());
  }

  /** The requests that the app made as a logged-in user. */
  public List<RecordedExchange> asUser() {
    List<RecordedExchange> logins = withCredentials();
    return Stream.concat(exchanges.stream(), revisit.stream())
        .filter(it -> logins.stream().allMatch(login -> login.isBefore(it)))
        .toList();
  }

  /** Where the password went, if that is not the app's origin. */
  public Optional<HttpUrl> api() {
    return withCredentials().stream()
        .findFirst()
        .map(it -> Urls.root(it.request.url))
        .filter(root -> !root.equals(Urls.root(app)));
  }

  private Optional<RecordedExchange> firstWith(@Nullable Secret value) {
    return exchanges.stream().filter(it -> value != null && it.request.carries(value)).findFirst();
  }
}
