package dev.usher.token.internal.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.QuietJson;
import dev.usher.net.Origin;
import dev.usher.token.CredentialSource;
import dev.usher.token.internal.mail.MailServer.Arrivals;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.ConnectionSpec;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Reads Mailpit's API, which decodes messages itself. */
public final class Mailpit implements MailServer {
  /** JSON's escapes can make a message several times as long. */
  private static final int LONGEST_ANSWER = 8 * ReceivedMail.MOST_BYTES;

  private final HttpUrl base;
  private final Origin origin;
  private final String username;
  private final @Nullable CredentialSource password;

  public Mailpit(String url, String username, @Nullable CredentialSource password) {
    HttpUrl parsed = HttpUrl.parse(url);
    if (parsed == null || !parsed.username().isEmpty() || !parsed.password().isEmpty()) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "Mailpit's URL is that of its web page, such as http://localhost:8025, with no password in it.");
    }
    origin = Origin.of(parsed.toString());
    if (password != null && !origin.isSecure()) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "Mailpit's password would travel unencrypted to " + origin + ". Use https.");
    }
    base = parsed;
    this.username = username;
    this.password = password;
  }

  @Override
  public Arrivals watch(Reader reader) {
    return new Search(reader);
  }

  @Override
  public String toString() {
    return "Mailpit at " + origin;
  }

  private final class Search implements Arrivals {
    private final OkHttpClient http;
    private final Request.Builder request = new Request.Builder();
    private final HttpUrl search;
    private final Set<String> seen = new HashSet<>();

    Search(Reader reader) {
      OkHttpClient.Builder client =
          new OkHttpClient.Builder().followRedirects(false).callTimeout(Duration.ofSeconds(20));
      if (base.isHttps()) {
        Trust trust = reader.trust().get();
        client.sslSocketFactory(trust.sockets(), trust.manager());
      } else {
        client.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT));
      }
      http = client.build();
      if (password != null) {
        request.header(
            "Authorization",
            Credentials.basic(username, reader.password(password).reveal(), UTF_8));
      }
      search =
          base.newBuilder()
              .addPathSegments("api/v1/search")
              .addQueryParameter(
                  "query", "addressed:\"" + reader.address().replace("\"", "") + "\"")
              .addQueryParameter("limit", "50")
              .build();
      newest().forEach(summary -> seen.add(summary.path("ID").asText()));
    }

    /** The list is newest first. What lies beyond a known message is older than the watch. */
    @Override
    public List<ReceivedMail> next() {
      List<ReceivedMail> arrived = new ArrayList<>();
      for (JsonNode summary : newest()) {
        String id = summary.path("ID").asText();
        if (seen.contains(id)) {
          break;
        }
        arrived.add(
            summary.path("Size").asLong() > ReceivedMail.MOST_BYTES
                ? ReceivedMail.oversized(id)
                : read(id));
      }
      arrived.forEach(mail -> seen.add(mail.id()));
      return arrived;
    }

    private JsonNode newest() {
      JsonNode messages = get(search).path("messages");
      if (!messages.isArray()) {
        throw notMailpit();
      }
      return messages;
    }

    private ReceivedMail read(String id) {
      JsonNode mail =
          get(base.newBuilder().addPathSegments("api/v1/message").addPathSegment(id).build());
      List<String> recipients =
          Stream.of("To", "Cc", "Bcc")
              .flatMap(field -> mail.path(field).findValuesAsText("Address").stream())
              .toList();
      return new ReceivedMail(
          id,
          mail.at("/From/Address").asText(),
          recipients,
          mail.path("Subject").asText(),
          mail.path("Text").asText(),
          mail.path("HTML").asText());
    }

    private JsonNode get(HttpUrl url) {
      try (Response answer = http.newCall(request.url(url).build()).execute()) {
        if (answer.code() == 401) {
          throw MailServer.unreadable(
              Mailpit.this, "it answered 401. Check the mailbox's username and password.");
        }
        return QuietJson.parse(answer.peekBody(LONGEST_ANSWER).string())
            .filter(json -> answer.isSuccessful() && json.isObject())
            .orElseThrow(this::notMailpit);
      } catch (IOException e) {
        throw MailServer.unreadable(
            Mailpit.this,
            "the request failed (%s). Check the URL, and that it is running."
                .formatted(e.getClass().getSimpleName()));
      }
    }

    private UsherException notMailpit() {
      return MailServer.unreadable(
          Mailpit.this, "its answer is not Mailpit's. Give the URL of Mailpit's web page.");
    }

    @Override
    public void close() {
      http.connectionPool().evictAll();
    }
  }
}
