package dev.usher.share.internal.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.PrivateFiles;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.share.internal.stored.RequestRow;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.Omission;
import dev.usher.state.StateFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@code login} message holds, once everything that was not asked for is dropped. */
public record Bundle(
    BrowserState state, PersonsDevice device, @Nullable ProxyServer proxy, List<Omission> leftOut) {
  private static final int MAX_LEFT_OUT = 50;

  public static Bundle read(JsonNode login, RequestRow request) throws BadMessage {
    ObjectNode items = WireFormat.object();
    for (String section : List.of("version", "cookies", "origins_storage")) {
      items.set(section, login.path("bundle").get(section));
    }
    try {
      StateFile file = StateFile.parse(items.toString());
      BrowserState state = cut(file.state(), request.origins());
      List<Omission> leftOut = new ArrayList<>();
      if (!state.equals(file.state())) {
        leftOut.add(new Omission("cookies or storage of other sites", "they were not asked for"));
      }
      login.path("leftOut").forEach(line -> leftOut.add(omission(line.asText())));
      leftOut.addAll(file.leftOut());
      return new Bundle(
          state,
          PersonsDevice.read(login.at("/bundle/env")),
          request.viaProxy() ? proxy(login.path("proxy"), request.pairing()) : null,
          leftOut.stream().limit(MAX_LEFT_OUT).map(Bundle::printable).toList());
    } catch (UsherException e) {
      throw new BadMessage("its login cannot be read (" + e.code() + ")");
    }
  }

  /** The browser writes each as a sentence, in the form {@code Item: reason.} */
  private static Omission omission(String line) {
    String[] parts = line.replaceFirst("\\.$", "").split(": ", 2);
    return new Omission(parts[0], parts.length > 1 ? parts[1] : "the browser left it out");
  }

  private static Omission printable(Omission omission) {
    return new Omission(
        TextLimits.sentence(omission.item()), TextLimits.sentence(omission.reason()));
  }

  private static BrowserState cut(BrowserState all, List<Origin> origins) {
    BrowserState covered = all.only(origins);
    BrowserState.Builder kept = BrowserState.builder();
    covered.cookies().stream().filter(c -> isUsedUnder(c, origins)).forEach(kept::cookie);
    for (Origin origin : covered.origins()) {
      covered.localStorage(origin).forEach((key, value) -> kept.localStorage(origin, key, value));
      covered.sessionStorage(origin).forEach((k, value) -> kept.sessionStorage(origin, k, value));
      covered.indexedDb(origin).forEach(database -> kept.indexedDb(origin, database));
    }
    return kept.build();
  }

  /** A cookie in another site's partition is the person's session on that other site. */
  private static boolean isUsedUnder(Cookie cookie, List<Origin> origins) {
    if (cookie.partition().isEmpty()) {
      return true;
    }
    return Origin.parse(cookie.partition().get().topLevelSite())
        .filter(
            site -> origins.stream().anyMatch(o -> ("." + o.host()).endsWith("." + site.host())))
        .isPresent();
  }

  private static ProxyServer proxy(JsonNode route, String pairing) throws BadMessage {
    Secret password = Secret.of(WireFormat.field(route, "password", WireFormat.ID));
    return ProxyServer.of(route.path("address").asText()).withCredentials(pairing, password);
  }

  public void write(List<Origin> origins, Path file) {
    ObjectNode items = WireFormat.trusted(StateFile.toJson(state).reveal());
    ObjectNode json = WireFormat.object().put("version", 1);
    origins.forEach(origin -> json.withArray("/origins").add(origin.toString()));
    json.set("cookies", items.get("cookies"));
    json.set("origins_storage", items.get("origins"));
    json.set("env", device.toJson());
    if (!PrivateFiles.isPlain(file)) {
      throw new UsherException(ErrorCode.IO_ERROR, file + " is not a plain file. Name another.");
    }
    try {
      PrivateFiles.folder(file.toAbsolutePath().resolveSibling(""));
      PrivateFiles.write(file, (json.toPrettyString() + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UsherException(ErrorCode.IO_ERROR, file + " cannot be written: " + e, e);
    }
  }
}
