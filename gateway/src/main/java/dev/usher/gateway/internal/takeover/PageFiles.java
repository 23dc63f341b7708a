package dev.usher.gateway.internal.takeover;

import dev.usher.gateway.internal.WebServer;
import dev.usher.handoff.internal.admission.LinkAdmitter;
import dev.usher.internal.Resources;
import dev.usher.net.Origin;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.MimeTypes;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Serves the takeover page. It is the same for every link, since the token never leaves the
 * fragment by HTTP: a chat app's preview learns nothing and uses nothing up.
 */
public final class PageFiles extends Handler.Abstract {
  private static final List<String> ASSETS =
      List.of(
          "address.js",
          "connection.js",
          "dom.js",
          "embed.css",
          "embed.js",
          "icon.svg",
          "keyboard.js",
          "main.js",
          "mirror.js",
          "outgoing.js",
          "page.css",
          "picture.js",
          "pointer.js",
          "prompts.js",
          "question.css",
          "question.js",
          "screen.css",
          "screen.js",
          "sheet.js",
          "standing.js",
          "tabs.js",
          "theme.css",
          "touch.js",
          "zoom.js");

  private final WebServer server;
  private final Map<String, String> namesByPath = new HashMap<>();
  private final HttpFields headers;

  public PageFiles(WebServer server) {
    this.server = server;
    namesByPath.put("/" + LinkAdmitter.PAGE, "index.html");
    ASSETS.forEach(name -> namesByPath.put("/" + LinkAdmitter.PAGE + "/" + name, name));
    // Older Safari does not count a WebSocket to the same host as 'self'.
    String socket = Origin.of(server.publicUrl()).toString().replaceFirst("^http", "ws");
    headers =
        HttpFields.build()
            .put(HttpHeader.CACHE_CONTROL, "no-store")
            .put("Referrer-Policy", "no-referrer")
            .put("X-Content-Type-Options", "nosniff")
            .put("X-Robots-Tag", "noindex")
            .put("Cross-Origin-Opener-Policy", "same-origin")
            .put("Cross-Origin-Resource-Policy", "same-origin")
            .put(
                "Content-Security-Policy",
                String.join(
                    "; ",
                    "default-src 'none'",
                    "script-src 'self'",
                    "style-src 'self'",
                    // noVNC decodes the desktop's JPEG tiles and its cursor from data URLs.
                    "img-src 'self' data:",
                    "connect-src 'self' " + socket,
                    // For a cloud provider's live view, whose host only its API knows.
                    "frame-src https:",
                    "base-uri 'none'",
                    "form-action 'none'",
                    "frame-ancestors 'none'",
                    "require-trusted-types-for 'script'"))
            .asImmutable();
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    if (server.path(request).equals("/" + LinkAdmitter.PAGE + "/home")
        && WebServer.isRead(request)) {
      // A page that was opened under another name asks this, to say where its link works.
      response.getHeaders().add(headers).put(HttpHeader.CONTENT_TYPE, "text/plain;charset=utf-8");
      Content.Sink.write(response, true, server.publicUrl() + LinkAdmitter.PAGE, callback);
      return true;
    }
    String name = namesByPath.get(server.path(request));
    if (name == null || !WebServer.isRead(request)) {
      return false;
    }
    response.getHeaders().add(headers);
    String type = MimeTypes.DEFAULTS.getMimeByExtension(name);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, type + ";charset=utf-8");
    response.write(true, ByteBuffer.wrap(Resources.bytes(PageFiles.class, name)), callback);
    return true;
  }
}
