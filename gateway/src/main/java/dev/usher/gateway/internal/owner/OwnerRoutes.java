package dev.usher.gateway.internal.owner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.gateway.internal.StaticPage;
import dev.usher.gateway.internal.WebServer;
import dev.usher.gateway.internal.owner.OwnerSignIns.SignIn;
import dev.usher.handoff.internal.roster.OwnerPageTable;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * The owner's page and its calls. Each call is a POST from the page's own origin, so no other site
 * can make one, or use up the owner's tries at the passcode.
 */
final class OwnerRoutes extends Handler.Abstract {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String API = "/" + OwnerPageTable.PAGE + "/api/";
  private static final String KEY = "Usher-Key";
  private static final int MAX_BODY_BYTES = 8 * 1024;

  private record Answer(int status, ObjectNode body) {
    static Answer refusal(int status, String message) {
      return new Answer(status, JSON.createObjectNode().put("message", message));
    }
  }

  private final WebServer server;
  private final OwnerSignIns signIns;
  private final OwnerActions actions;
  private final StaticPage files;
  private final URI page;

  /** Gateways on two ports of one host share a cookie jar. */
  private final String cookieName;

  OwnerRoutes(WebServer server, OwnerSignIns signIns, OwnerActions actions) {
    this.server = server;
    this.signIns = signIns;
    this.actions = actions;
    page = server.publicUrl().resolve(OwnerPageTable.PAGE);
    cookieName = "usher-owner-" + Origin.of(page).port();
    List<String> assets = List.of("api.js", "lists.js", "main.js", "owner.css");
    files = new StaticPage(server, OwnerPageTable.PAGE, OwnerRoutes.class, assets);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    String path = server.path(request);
    if (List.of("/", "/" + OwnerPageTable.PAGE + "/").contains(path)) {
      Response.sendRedirect(request, response, callback, page.toString());
      return true;
    }
    if (!path.startsWith(API) || !HttpMethod.POST.is(request.getMethod())) {
      return files.handle(request, response, callback);
    }
    Answer answer;
    try {
      answer = answer(path.substring(API.length()), request, response);
    } catch (UsherException e) {
      answer = explain(e);
    } catch (IOException e) {
      // The cause may quote the passcode.
      answer = Answer.refusal(HttpStatus.BAD_REQUEST_400, "The request is too long, or not JSON.");
    }
    response.setStatus(answer.status);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
    response.getHeaders().put(HttpHeader.CACHE_CONTROL, "no-store");
    Content.Sink.write(response, true, answer.body.toString(), callback);
    return true;
  }

  private Answer answer(String action, Request request, Response response) throws IOException {
    if (!Origin.of(page).toString().equals(request.getHeaders().get(HttpHeader.ORIGIN))) {
      return Answer.refusal(HttpStatus.FORBIDDEN_403, "This page works only at " + page + ".");
    }
    JsonNode body = JSON.readTree(Content.Source.asInputStream(request).readNBytes(MAX_BODY_BYTES));
    if (action.equals("sign-in")) {
      return signIn(Secret.of(body.path("passcode").asText()), request, response);
    }
    Optional<SignIn> signIn = presented(request).filter(signIns::isLive);
    if (signIn.isEmpty()) {
      return Answer.refusal(HttpStatus.UNAUTHORIZED_401, "Enter your passcode again.");
    }
    if (action.equals("sign-out")) {
      signIns.signOut(signIn.get());
      setCookie(response, "", 0);
      return new Answer(HttpStatus.OK_200, JSON.createObjectNode());
    }
    return new Answer(HttpStatus.OK_200, actions.run(action, body));
  }

  private Answer signIn(Secret passcode, Request request, Response response) {
    SignIn signIn = signIns.signIn(passcode, Request.getRemoteAddr(request)).orElse(null);
    if (signIn == null) {
      return Answer.refusal(HttpStatus.UNAUTHORIZED_401, "That passcode is wrong.");
    }
    setCookie(response, signIn.cookie().reveal(), signIns.lifetime().toSeconds());
    return new Answer(HttpStatus.OK_200, JSON.createObjectNode().put("key", signIn.key().reveal()));
  }

  private Optional<SignIn> presented(Request request) {
    Secret key = Secret.of(Objects.requireNonNullElse(request.getHeaders().get(KEY), ""));
    return Request.getCookies(request).stream()
        .filter(cookie -> cookie.getName().equals(cookieName))
        .findFirst()
        .map(cookie -> new SignIn(Secret.of(cookie.getValue()), key));
  }

  private void setCookie(Response response, String value, long seconds) {
    Response.addCookie(
        response,
        HttpCookie.build(cookieName, value)
            .path(page.getRawPath())
            .maxAge(seconds)
            .httpOnly(true)
            .secure(page.getScheme().equals("https"))
            .sameSite(HttpCookie.SameSite.STRICT)
            .build());
  }

  private static Answer explain(UsherException e) {
    // These can be met before signing in, and their messages name the database.
    if (e.code() == ErrorCode.STORE_UNAVAILABLE || e.code() == ErrorCode.STORE_UNREADABLE) {
      return Answer.refusal(HttpStatus.SERVICE_UNAVAILABLE_503, "Usher cannot use its store.");
    }
    int status =
        switch (e.code()) {
          case LIMIT_REACHED -> HttpStatus.TOO_MANY_REQUESTS_429;
          case NOT_FOUND -> HttpStatus.NOT_FOUND_404;
          default -> HttpStatus.CONFLICT_409;
        };
    return Answer.refusal(status, String.valueOf(e.getMessage()));
  }
}
