package dev.usher.gateway.internal.takeover;

import dev.usher.gateway.internal.WebServer;
import dev.usher.handoff.internal.admission.LinkAdmitter;
import dev.usher.handoff.internal.view.VncScreen;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Serves the scripts of the system's noVNC to the takeover page, and none of its other files. */
public final class NoVncFiles extends Handler.Abstract {
  private static final Pattern SCRIPT =
      Pattern.compile("/" + LinkAdmitter.PAGE + "/novnc/((?:core|vendor)(?:/[\\w-]+)+\\.js)");

  private final WebServer server;

  public NoVncFiles(WebServer server) {
    this.server = server;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    Matcher script = SCRIPT.matcher(server.path(request));
    if (!script.matches() || !WebServer.isRead(request)) {
      return false;
    }
    Optional<Path> file =
        VncScreen.noVnc()
            .map(folder -> folder.resolve(script.group(1)))
            .filter(Files::isRegularFile);
    if (file.isEmpty()) {
      return false;
    }
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/javascript;charset=utf-8");
    response.getHeaders().put(HttpHeader.CACHE_CONTROL, "no-store");
    response.getHeaders().put("X-Content-Type-Options", "nosniff");
    response.write(true, ByteBuffer.wrap(Files.readAllBytes(file.get())), callback);
    return true;
  }
}
