package dev.usher.session.internal.form;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Response;
import dev.usher.form.internal.LoginBrowser;
import dev.usher.form.internal.SecretGuard;
import dev.usher.net.Origin;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The requests of a login: whether any is under way, and how the form's own was answered. */
final class LoginTraffic implements AutoCloseable {
  private final BrowserContext context;
  private final OpenRequests<Request> open = new OpenRequests<>();
  private final Set<Origin> origins = new HashSet<>();
  private final Map<Request, Integer> withSecret = new LinkedHashMap<>();
  private final Map<Request, Integer> withName = new LinkedHashMap<>();
  private final Consumer<Request> onRequest = this::began;
  private final Consumer<Response> onResponse = this::answered;
  private final Consumer<Request> onFinished = open::ended;
  private final Consumer<Request> onFailed = this::failed;
  private @Nullable SecretGuard guard;

  LoginTraffic(BrowserContext context) {
    this.context = context;
    context.onRequest(onRequest);
    context.onResponse(onResponse);
    context.onRequestFinished(onFinished);
    context.onRequestFailed(onFailed);
  }

  Set<Origin> origins() {
    return Set.copyOf(origins);
  }

  boolean isBusy() {
    return open.any();
  }

  void expectAnswer(SecretGuard next) {
    guard = next;
    withSecret.clear();
    withName.clear();
  }

  /** An app may send a secret with each request from now on; one that was accepted settles it. */
  int answer() {
    var statuses = (withSecret.isEmpty() ? withName : withSecret).values();
    return statuses.stream()
        .filter(status -> status > 0 && status < 400)
        .findFirst()
        .or(() -> statuses.stream().filter(status -> status == LoginBrowser.AWAITED).findFirst())
        .or(() -> statuses.stream().findFirst())
        .orElse(LoginBrowser.NO_ANSWER);
  }

  private void began(Request request) {
    open.began(request, request.resourceType());
    Origin.parse(request.url()).ifPresent(origins::add);
    if (guard == null) {
      return;
    }
    String body = Objects.requireNonNullElse(request.postData(), "");
    if (guard.isIn(body + "\n" + request.headers().getOrDefault("authorization", ""))) {
      withSecret.put(request, LoginBrowser.AWAITED);
    } else if (withName.isEmpty()
        && request.method().equals("POST")
        && guard.trusts(request.url())
        && (request.isNavigationRequest() || guard.namesUser(body))) {
      withName.put(request, LoginBrowser.AWAITED);
    }
  }

  private void answered(Response response) {
    Request request = response.request();
    if (response.status() == 307 || response.status() == 308) {
      // The same request goes on to another address.
      withSecret.remove(request);
      withName.remove(request);
    }
    withSecret.replace(request, response.status());
    withName.replace(request, response.status());
  }

  private void failed(Request request) {
    open.ended(request);
    withSecret.replace(request, LoginBrowser.AWAITED, LoginBrowser.FAILED);
    withName.replace(request, LoginBrowser.AWAITED, LoginBrowser.FAILED);
  }

  @Override
  public void close() {
    context.offRequest(onRequest);
    context.offResponse(onResponse);
    context.offRequestFinished(onFinished);
    context.offRequestFailed(onFailed);
  }
}
