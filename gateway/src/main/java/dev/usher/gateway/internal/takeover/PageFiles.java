package dev.usher.gateway.internal.takeover;

import dev.usher.gateway.internal.StaticPage;
import dev.usher.gateway.internal.WebServer;
import dev.usher.handoff.internal.admission.LinkAdmitter;
import java.util.List;
import org.eclipse.jetty.http.HttpHeader;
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
          "screen-input.js",
          "screen.css",
          "screen.js",
          "sheet.js",
          "standing.js",
          "tabs.js",
          "theme.css",
          "touch.js",
          "zoom.js");

  private final WebServer server;
  private final StaticPage page;

  public PageFiles(WebServer server) {
    this.server = server;
    page = new StaticPage(server, LinkAdmitter.PAGE, PageFiles.class, ASSETS);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    if (server.path(request).equals("/" + LinkAdmitter.PAGE + "/home")
        && WebServer.isRead(request)) {
      // A page that was opened under another name asks this, to say where its link works.
      response
          .getHeaders()
          .add(page.headers())
          .put(HttpHeader.CONTENT_TYPE, "text/plain;charset=utf-8");
      Content.Sink.write(response, true, server.publicUrl() + LinkAdmitter.PAGE, callback);
      return true;
    }
    return page.handle(request, response, callback);
  }
}
