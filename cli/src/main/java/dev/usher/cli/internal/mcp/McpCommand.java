package dev.usher.cli.internal.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.internal.Home;
import dev.usher.internal.PrivateFiles;
import dev.usher.mcp.McpHttpServer;
import dev.usher.mcp.UsherMcp;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.tools.UsherTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code usher mcp}: the agent tools on stdio or HTTP, with a gateway for handoffs. */
@Command(name = "mcp", description = "Serve the agent tools to MCP clients, on stdio or HTTP.")
public final class McpCommand implements Subcommand {
  private static final String TOKEN = "USHER_MCP_TOKEN";

  @Mixin final ToolOptions options = new ToolOptions();

  @Option(
      names = "--caller",
      paramLabel = "NAME",
      description = "The client's name, under which its logins are remembered. Default: mcp.")
  String caller = "mcp";

  @Option(
      names = "--http",
      paramLabel = "PORT",
      description =
          "Serve Streamable HTTP; 0 picks a port. "
              + TOKEN
              + " is the client's bearer token, and each "
              + TOKEN
              + "_NAME adds a caller.")
  @Nullable Integer port;

  @Option(names = "--http-bind", paramLabel = "ADDRESS", description = "Default: 127.0.0.1.")
  @Nullable String address;

  @Option(
      names = "--http-origin",
      paramLabel = "URL",
      description = "Let a client in a web page of this origin call.")
  List<String> origins = new ArrayList<>();

  @Override
  public void run(Invocation usher) throws IOException, InterruptedException {
    if (port == null && (address != null || !origins.isEmpty())) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT, "--http-bind and --http-origin need --http PORT.");
    }
    if (caller.isBlank()) {
      throw new UsherException(ErrorCode.INVALID_ARGUMENT, "--caller needs a name.");
    }
    UsherTools tools = options.start(usher);
    if (port == null) {
      usher.progress("Serving MCP on stdio.");
      UsherMcp.serveStdio(tools, caller);
    } else {
      serveHttp(usher, McpHttpServer.builder(tools).port(port));
    }
  }

  private void serveHttp(Invocation usher, McpHttpServer.Builder server)
      throws IOException, InterruptedException {
    Optional.ofNullable(address).ifPresent(server::bindAddress);
    origins.forEach(origin -> server.allowOrigin(Origin.of(origin)));
    Map<String, Secret> callers = callers();
    Path tokenFile = callers.isEmpty() ? tokenFile() : null;
    if (tokenFile != null) {
      callers.put(caller, Secret.of(Files.readString(tokenFile).strip()));
    }
    callers.forEach(server::caller);
    usher.print(
        new Report()
            .with("url", usher.own(server.start()).url())
            .with("callers", callers.keySet())
            .with("tokenFile", tokenFile));
    usher.progress("Serving MCP. Press Ctrl-C to stop.");
    usher.awaitStop();
  }

  private Map<String, Secret> callers() {
    Map<String, Secret> callers = new TreeMap<>();
    for (String variable : System.getenv().keySet()) {
      if (variable.equals(TOKEN) || variable.startsWith(TOKEN + "_")) {
        String name =
            variable.equals(TOKEN)
                ? caller
                : variable.substring(TOKEN.length() + 1).toLowerCase(Locale.ROOT);
        EnvSecrets.optional(variable).ifPresent(token -> callers.put(name, token));
      }
    }
    return callers;
  }

  /** The token is kept, so that a client's configuration outlasts a restart. */
  private static Path tokenFile() throws IOException {
    Path file = PrivateFiles.folder(Home.state()).resolve("mcp-token");
    if (!Files.exists(file)) {
      PrivateFiles.write(file, (UUID.randomUUID() + "\n").getBytes(UTF_8));
    }
    return file;
  }
}
