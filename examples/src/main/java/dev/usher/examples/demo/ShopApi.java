package dev.usher.examples.demo;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import dev.usher.internal.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/** The shop's JSON API: {@code /api/login}, and {@code /api/me} for a bearer of its token. */
final class ShopApi {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_BODY = 16 * 1024;

  private final JsonNode customers;
  private final DemoLogins logins;

  record Answer(int status, JsonNode body) {}

  ShopApi(DemoLogins logins) {
    this.logins = logins;
    try {
      customers = JSON.readTree(Resources.bytes(ShopApi.class, "customers.json"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Answer answer(HttpExchange request) throws IOException {
    try {
      return switch (request.getRequestMethod() + " " + request.getRequestURI().getPath()) {
        case "POST /api/login" ->
            login(JSON.readTree(request.getRequestBody().readNBytes(MAX_BODY)));
        case "GET /api/me" -> me(request);
        default -> error(404, "There is no such call.");
      };
    } catch (JsonProcessingException e) {
      return error(400, "The body is not JSON.");
    }
  }

  private Answer login(JsonNode form) {
    String user = form.path("username").asText();
    JsonNode customer = customers.path(user);
    if (!logins.acceptsPassword(
        customer.path("password").textValue(), form.path("password").asText())) {
      return error(401, "Wrong user name or password.");
    }
    if (customer.has("totp")) {
      if (!form.has("code")) {
        return new Answer(200, object().put("codeRequired", true));
      }
      if (!logins.acceptsCode(user, customer.path("totp").asText(), form.path("code").asText())) {
        return error(401, "That code is wrong, or was used before.");
      }
    }
    return new Answer(200, object().put("token", logins.issue(user)));
  }

  private Answer me(HttpExchange request) {
    return Optional.ofNullable(request.getRequestHeaders().getFirst("Authorization"))
        .filter(header -> header.startsWith("Bearer "))
        .flatMap(header -> logins.holder(header.substring("Bearer ".length())))
        .map(user -> new Answer(200, customers.path(user).path("profile")))
        .orElseGet(() -> error(401, "Log in first."));
  }

  private static Answer error(int status, String message) {
    return new Answer(status, object().put("error", message));
  }

  private static ObjectNode object() {
    return JSON.createObjectNode();
  }
}
