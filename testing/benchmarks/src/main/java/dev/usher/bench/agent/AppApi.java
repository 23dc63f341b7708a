package dev.usher.bench.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.testing.RealApp;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;

/** An app's own HTTP API, as alice. No contender sees it. */
final class AppApi {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final String url;
  private final Path files;
  private String authorization = "Basic " + base64("alice:" + RealApp.PASSWORD);

  AppApi(RealApp.Kind kind, String url, Path files) throws IOException, InterruptedException {
    this.url = url;
    this.files = files;
    if (kind == RealApp.Kind.NODE_RED) {
      Map<String, String> login =
          Map.of(
              "grant_type",
              "password",
              "client_id",
              "node-red-admin",
              "scope",
              "*",
              "username",
              "alice",
              "password",
              RealApp.PASSWORD);
      authorization = "";
      authorization = "Bearer " + send("POST", "/auth/token", login).path("access_token").asText();
    }
  }

  /** The folder from which a contender may upload. */
  Path files() {
    return files;
  }

  static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  JsonNode get(String path) throws IOException, InterruptedException {
    return JSON.readTree(text(path));
  }

  String text(String path) throws IOException, InterruptedException {
    return exchange("GET", path, HttpRequest.BodyPublishers.noBody());
  }

  JsonNode send(String method, String path, Object body) throws IOException, InterruptedException {
    return JSON.readTree(
        exchange(method, path, HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body))));
  }

  private String exchange(String method, String path, HttpRequest.BodyPublisher body)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path)).method(method, body);
    if (!method.equals("GET")) {
      request.header("Content-Type", "application/json");
    }
    if (!authorization.isEmpty()) {
      request.header("Authorization", authorization);
    }
    HttpResponse<String> response =
        HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() >= 300) {
      throw new IOException(
          "%s %s answered %d: %s".formatted(method, path, response.statusCode(), response.body()));
    }
    return response.body();
  }
}
