package dev.usher.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.time.Duration;

/** Changes and inspects the realm {@code acme} of a running Keycloak, as its administrator. */
public final class KeycloakAdmin {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final RealApp keycloak;

  public KeycloakAdmin(RealApp keycloak) {
    this.keycloak = keycloak;
  }

  /** Sets the life of access tokens from now on. On the shared instance, put 60 s back after. */
  public void tokenLifetime(Duration lifetime) {
    call("PUT", "", JSON.createObjectNode().put("accessTokenLifespan", lifetime.toSeconds()));
  }

  /** How often the server saw LOGIN, LOGIN_ERROR, REFRESH_TOKEN or REFRESH_TOKEN_ERROR. */
  public int events(String type, String username) {
    return countEvents("type=" + type + "&user=" + idOf(username));
  }

  /** How often the server saw an event, for any user: a refused refresh may name none. */
  public int events(String type) {
    return countEvents("type=" + type);
  }

  /** The logins through one client. A console that is let in by a cookie is a client of its own. */
  public int logins(String clientId, String username) {
    return countEvents("type=LOGIN&client=" + clientId + "&user=" + idOf(username));
  }

  private int countEvents(String filter) {
    return call("GET", "/events?max=10000&" + filter).size();
  }

  private String idOf(String username) {
    return call("GET", "/users?exact=true&username=" + username).required(0).path("id").asText();
  }

  void copyCarol(String name) {
    try {
      String realm = Files.readString(Checkout.path("examples/apps/keycloak/acme-realm.json"));
      for (JsonNode user :
          JSON.readTree(realm.replace("@PASSWORD@", RealApp.PASSWORD)).path("users")) {
        if (user instanceof ObjectNode carol && carol.path("username").asText().equals("carol")) {
          call("POST", "/users", carol.put("username", name).put("email", name + "@example.test"));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes another realm, in which alice can log in with a passkey in her password's place. */
  public void addPasskeyRealm(String name) {
    ObjectNode realm =
        JSON.createObjectNode()
            .put("realm", name)
            .put("enabled", true)
            .put("webAuthnPolicyPasswordlessPasskeysEnabled", true);
    ObjectNode alice =
        realm.putArray("users").addObject().put("username", "alice").put("enabled", true);
    alice.put("email", "alice@example.test").put("firstName", "Alice").put("lastName", "Example");
    alice.putArray("realmRoles").add("default-roles-" + name);
    alice
        .putArray("credentials")
        .addObject()
        .put("type", "password")
        .put("value", RealApp.PASSWORD);
    send(
        request("/admin/realms", "application/json")
            .header("Authorization", "Bearer " + adminToken())
            .POST(BodyPublishers.ofString(realm.toString())));
  }

  private JsonNode call(String method, String path) {
    return call(method, path, JSON.missingNode());
  }

  private JsonNode call(String method, String path, JsonNode body) {
    return send(
        request("/admin/realms/acme" + path, "application/json")
            .header("Authorization", "Bearer " + adminToken())
            .method(method, BodyPublishers.ofString(body.toString())));
  }

  private String adminToken() {
    String form = "grant_type=password&client_id=admin-cli&username=admin&password=";
    return send(request(
                "/realms/master/protocol/openid-connect/token", "application/x-www-form-urlencoded")
            .POST(BodyPublishers.ofString(form + RealApp.PASSWORD)))
        .path("access_token")
        .asText();
  }

  private HttpRequest.Builder request(String path, String type) {
    return HttpRequest.newBuilder(URI.create(keycloak.url() + path)).header("Content-Type", type);
  }

  private static JsonNode send(HttpRequest.Builder request) {
    try {
      HttpResponse<String> response = HTTP.send(request.build(), BodyHandlers.ofString());
      if (response.statusCode() >= 300) {
        throw new IllegalStateException(response + " " + response.body());
      }
      return JSON.readTree(response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while calling Keycloak", e);
    }
  }
}
