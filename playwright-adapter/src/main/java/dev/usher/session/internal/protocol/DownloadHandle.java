package dev.usher.session.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Cdp;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Message;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A file that the browser is downloading. It serves any thread, and never needs the agent's. */
public final class DownloadHandle {
  private static final int CHUNK = 512 << 10;
  private static final Duration ANSWER = Duration.ofMinutes(1);

  private final ControlChannel control;
  private final JsonObject announced;
  private final RemoteObject artifact;
  private final CompletableFuture<Message> ended;

  DownloadHandle(ControlChannel control, Message event) {
    this.control = control;
    announced = event.json();
    artifact = event.object("artifact");
    ended = artifact.call("failure", Json.object());
  }

  public String url() {
    return Json.text(announced, "url");
  }

  /** The name that the site chose, which may be anything. */
  public String suggestedName() {
    return Json.text(announced, "suggestedFilename");
  }

  /** How much has arrived, or zero if the browser is on another machine. */
  public long bytesSoFar() {
    return Math.max(new File(path()).length(), new File(path() + ".crdownload").length());
  }

  /**
   * Whether the browser has all of it, after waiting this long at most.
   *
   * @throws UsherException {@code unreachable} if the download broke off
   */
  public boolean awaitEnd(Duration limit) {
    if (!Futures.settles(ended, limit)) {
      return false;
    }
    if (await(ended).json().has("error")) {
      throw new UsherException(ErrorCode.UNREACHABLE, "The download broke off before its end.");
    }
    return true;
  }

  /** Copies a download that has ended. */
  public void copyTo(OutputStream out) throws IOException {
    RemoteObject stream = await(artifact.call("saveAsStream", Json.object())).object("stream");
    boolean any = false;
    try {
      for (byte[] chunk = read(stream); chunk.length > 0; chunk = read(stream)) {
        out.write(chunk);
        any = true;
      }
    } finally {
      stream.tell("close", Json.object());
    }
    if (!any) {
      copyThroughBrowser(out);
    }
  }

  /** Stops it if it still runs, and removes the browser's copy. */
  public void discard() {
    if (!ended.isDone()) {
      artifact.tell("cancel", Json.object());
    }
    artifact.tell("delete", Json.object());
  }

  private static byte[] read(RemoteObject stream) {
    Message chunk = await(stream.call("read", Json.object("size", CHUNK)));
    return Base64.getDecoder().decode(Json.text(chunk.json(), "binary"));
  }

  /**
   * A browser that is reached over CDP saves to its own disk, where the driver finds nothing. The
   * browser can read the file for us, as the choice of a file input that is in no document.
   */
  private void copyThroughBrowser(OutputStream out) throws IOException {
    RemoteObject tab =
        control.pages().stream()
            .findFirst()
            .orElseThrow(() -> new IOException("no tab is open to fetch it through"));
    try (Cdp cdp = await(control.newCdp(tab))) {
      String input =
          objectId(
              send(
                  cdp,
                  "Runtime.evaluate",
                  "expression",
                  "Object.assign(document.createElement('input'), { type: 'file' })",
                  "contextId",
                  ownWorld(cdp)));
      send(cdp, "DOM.setFileInputFiles", "objectId", input, "files", List.of(path()));
      String file =
          objectId(
              send(
                  cdp,
                  "Runtime.callFunctionOn",
                  "objectId",
                  input,
                  "functionDeclaration",
                  "function () { return this.files[0]; }"));
      String blob = "blob:" + Json.text(send(cdp, "IO.resolveBlob", "objectId", file), "uuid");
      JsonObject chunk;
      do {
        chunk = send(cdp, "IO.read", "handle", blob, "size", CHUNK);
        String data = Json.text(chunk, "data");
        out.write(
            Json.flag(chunk, "base64Encoded")
                ? Base64.getDecoder().decode(data)
                : data.getBytes(UTF_8));
      } while (!Json.flag(chunk, "eof"));
    }
  }

  /** One where the page's scripts cannot stand in for the input. */
  private static int ownWorld(Cdp cdp) {
    JsonObject frame = Json.child(Json.child(send(cdp, "Page.getFrameTree"), "frameTree"), "frame");
    return send(cdp, "Page.createIsolatedWorld", "frameId", Json.text(frame, "id"))
        .get("executionContextId")
        .getAsInt();
  }

  private static String objectId(JsonObject evaluated) {
    return Json.text(Json.child(evaluated, "result"), "objectId");
  }

  private static JsonObject send(Cdp cdp, String method, Object... namesAndValues) {
    return await(cdp.send(method, Json.object(namesAndValues)));
  }

  private String path() {
    return Json.text(artifact.initializer(), "absolutePath");
  }

  private static <T> T await(CompletableFuture<T> answer) {
    return Futures.await(answer, ANSWER, "fetching a download from the browser");
  }
}
