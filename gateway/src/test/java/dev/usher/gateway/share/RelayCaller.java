package dev.usher.gateway.share;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.share.internal.channel.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** Calls a relay by hand, with one token. */
record RelayCaller(URI relay, String token) {
  static final OkHttpClient HTTP =
      new OkHttpClient.Builder()
          .readTimeout(ScriptedBrowser.PATIENCE)
          .writeTimeout(ScriptedBrowser.PATIENCE)
          .build();

  record Answer(int status, String body) {
    JsonNode json() {
      return WireFormat.trusted(body);
    }

    String field(String name) {
      return json().required(name).asText();
    }
  }

  RelayCaller as(String other) {
    return new RelayCaller(relay, other);
  }

  /** The headers are names and values in turn. */
  Answer call(String method, String path, Object body, String... headers) {
    boolean hasBody = method.startsWith("P");
    Request.Builder request =
        new Request.Builder()
            .url(relay + "share/v1/" + path)
            .method(method, hasBody ? RequestBody.create(body.toString(), null) : null)
            .header("Authorization", "Bearer " + token);
    for (int i = 0; i < headers.length; i += 2) {
      request.header(headers[i], headers[i + 1]);
    }
    try (Response response = HTTP.newCall(request.build()).execute()) {
      return new Answer(response.code(), response.body().string());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Answer offer() {
    return call("POST", "pairings", WireFormat.object().put("commitment", "c".repeat(43)));
  }

  Answer claim(String code, String... headers) {
    return call("POST", "claims", WireFormat.object().put("code", code), headers);
  }

  int post(String id, String body) {
    return call("PUT", "messages/" + id, body).status();
  }

  Answer peek() {
    return call("GET", "messages", "");
  }

  /** The next message's body, acknowledged. */
  String take() {
    Answer next = peek();
    call("DELETE", "messages/" + next.field("id"), "");
    return next.field("body");
  }

  /** Opens a socket, and puts all that it hears in a queue. */
  WebSocket connect(BlockingQueue<String> heard) {
    WebSocket.Listener listener =
        new WebSocket.Listener() {
          @Override
          public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
            heard.add(text.toString());
            return WebSocket.Listener.super.onText(socket, text, last);
          }

          @Override
          public CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
            heard.add("closed " + status);
            return null;
          }
        };
    URI address = URI.create("ws://" + relay.getAuthority() + "/share/v1/socket");
    return HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(address, listener).join();
  }
}
