package dev.usher.token.internal.flow;

import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.internal.TokenAccess;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** Has a unit test's function answer in a server's place. */
public final class ScriptedTransport implements Transport {
  private final Function<Request, Response> server;

  public ScriptedTransport(Function<Request, Response> server) {
    this.server = server;
  }

  @Override
  public Response send(Request request, Map<String, String> usual, Sender sender) {
    CookieJar jar = sender.jar();
    TokenAccess access = TokenAccess.get();
    HttpUrl url = HttpUrl.get(request.url());
    // A copy, since a redirect is made from the request and must not inherit this header.
    Request sent = access.redirected(request, url, true);
    String cookies = jar.header(url);
    if (!cookies.isEmpty() && !request.headers().containsKey("Cookie")) {
      sent.header("Cookie", cookies);
    }
    for (String name : List.of("Origin", "Referer")) {
      String value = usual.getOrDefault(name, "");
      if (!value.isEmpty() && !request.headers().containsKey(name)) {
        sent.header(name, value);
      }
    }
    Response answer = server.apply(sent);
    Headers headers = access.headers(answer);
    headers.values("Set-Cookie").forEach(header -> jar.accept(url, header));
    return access.response(url, answer.status(), headers, answer.body(), answer.bytes());
  }
}
