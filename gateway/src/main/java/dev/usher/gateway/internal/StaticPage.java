package dev.usher.gateway.internal;

import dev.usher.internal.Resources;
import dev.usher.net.Origin;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.MimeTypes;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Serves one of the gateway's pages and its listed files, under a strict content policy. */
public final class StaticPage extends Handler.Abstract {
  private final WebServer server;
  private final Class<?> beside;
  private final Map<String, String> namesByPath = new HashMap<>();
  private final HttpFields headers;

  /**
   * The page is {@code index.html} among a class's resources, and its assets are below its path.
   */
  public StaticPage(WebServer server, String path, Class<?> beside, List<String> assets) {
    this.beside = beside;
    this.server = server;
    namesByPath.put("/" + path, "index.html");
    assets.forEach(name -> namesByPath.put("/" + path + "/" + name, name));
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

  public HttpFields headers() {
    return headers;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    String name = namesByPath.get(server.path(request));
    if (name == null || !WebServer.isRead(request)) {
      return false;
    }
    response.getHeaders().add(headers);
    String type = MimeTypes.DEFAULTS.getMimeByExtension(name);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, type + ";charset=utf-8");
    response.write(true, ByteBuffer.wrap(Resources.bytes(beside, name)), callback);
    return true;
  }
}
