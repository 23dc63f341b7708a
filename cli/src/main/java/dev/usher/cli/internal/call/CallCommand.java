package dev.usher.cli.internal.call;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.OutputFiles;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.Terminal;
import dev.usher.cli.internal.mcp.ToolOptions;
import dev.usher.cli.internal.supervisor.Supervision;
import dev.usher.cli.internal.supervisor.Supervisor;
import dev.usher.internal.PrivateFiles;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** {@code usher call}: one agent tool, on sessions that a background process keeps. */
@Command(
    name = "call",
    description = "Run one agent tool, on sessions that outlive the command.",
    footer = {
      "",
      "  usher call                                  lists the tools and their arguments",
      "  usher call session_open url=https://example.com",
      "  usher call browser_click ref=e7             with one session open, it is meant"
    })
public final class CallCommand implements Subcommand {
  /** Those that say which server is meant, or concern this command alone. */
  private static final Set<String> NOT_SETTINGS =
      Set.of("--store", "--tenant", "--json", "--image", "--serve");

  @Parameters(paramLabel = "TOOL NAME=VALUE", description = "A tool and its arguments.")
  List<String> words = new ArrayList<>();

  @Option(names = "--stop", description = "Close this working tree's sessions.")
  boolean stop;

  @Option(
      names = "--image",
      paramLabel = "FILE",
      description = "Where to save a screenshot. Default: a new file in Usher's home.")
  @Nullable Path image;

  @Option(
      names = "--idle",
      paramLabel = "TIME",
      description = "End the background process after this long with no call. Default: 30m.")
  Duration idle = Duration.ofMinutes(30);

  @Option(names = "--serve", hidden = true)
  boolean serve;

  @Mixin final ToolOptions tools = new ToolOptions();

  @Spec @Nullable CommandSpec spec;

  @Override
  public void run(Invocation usher) throws IOException, InterruptedException {
    WorkingTree tree = WorkingTree.of(usher);
    if (stop && !words.isEmpty()) {
      throw new UsherException(ErrorCode.INVALID_ARGUMENT, "Give a tool or --stop, not both.");
    }
    if (idle.toSeconds() < 1) {
      throw new UsherException(ErrorCode.INVALID_ARGUMENT, "--idle must be at least 1s.");
    }
    if (stop) {
      usher.print(new Report().with("stopped", new Supervisor(tree.folder()).stop()));
    } else if (serve) {
      serve(usher, tree);
    } else {
      OutputFiles.prepare("--image", image);
      show(usher, tree, ask(usher, tree));
    }
  }

  private CallRequest request(Invocation usher) {
    String adapter = usher.adapterFile().map(file -> file.toAbsolutePath().toString()).orElse("");
    return CallRequest.here(words, settings(), adapter);
  }

  /** The options that were given, in a form that means the same in any folder and order. */
  private List<String> settings() {
    Set<String> settings = new TreeSet<>();
    ParseResult parsed = Objects.requireNonNull(spec).root().commandLine().getParseResult();
    for (; parsed != null; parsed = parsed.subcommand()) {
      for (OptionSpec option : parsed.matchedOptions()) {
        String name = option.longestName();
        boolean path = List.of(option.auxiliaryTypes()).contains(Path.class);
        for (String value :
            NOT_SETTINGS.contains(name) ? List.<String>of() : option.originalStringValues()) {
          String meant = path ? Path.of(value).toAbsolutePath().normalize().toString() : value;
          settings.add(option.arity().max() == 0 ? name : name + "=" + meant);
        }
      }
    }
    return List.copyOf(settings);
  }

  private CallReply ask(Invocation usher, WorkingTree tree)
      throws IOException, InterruptedException {
    CallRequest request = request(usher);
    Optional<SocketChannel> server = tree.connect();
    if (server.isEmpty()) {
      server = start(usher, tree, request.options());
    }
    CallReply reply =
        server.isPresent()
            ? exchange(server.get(), request, tree)
            : new CallReply(CallReply.Kind.RESTART, "", "", "", request.options());
    if (reply.kind() != CallReply.Kind.RESTART) {
      return reply;
    }
    new Supervisor(tree.folder()).stop();
    return exchange(
        start(usher, tree, reply.options()).orElseThrow(() -> lost(tree)), request, tree);
  }

  private static Optional<SocketChannel> start(
      Invocation usher, WorkingTree tree, List<String> options)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of("call", "--serve", "--tenant=" + usher.tenant()));
    command.addAll(options);
    Map<String, String> store =
        usher.storeUrl().map(url -> Map.of("USHER_STORE", url)).orElse(Map.of());
    new Supervisor(tree.folder()).start(command, store, Path.of("").toAbsolutePath());
    return tree.connect();
  }

  private static CallReply exchange(SocketChannel server, CallRequest request, WorkingTree tree) {
    try (server) {
      request.writeTo(server);
      return CallReply.readFrom(server);
    } catch (IOException e) {
      throw lost(tree);
    }
  }

  private static UsherException lost(WorkingTree tree) {
    return new UsherException(
        ErrorCode.SESSION_CLOSED,
        "The background process ended before it answered, so the call may or may not have run."
            + " Its log is in %s. The next call starts another.".formatted(tree.folder()));
  }

  private void show(Invocation usher, WorkingTree tree, CallReply reply) throws IOException {
    if (!reply.warning().isEmpty()) {
      usher.progress("warning: " + reply.warning());
    }
    if (reply.kind() == CallReply.Kind.RESTART) {
      throw lost(tree);
    }
    if (reply.kind() == CallReply.Kind.ERROR) {
      String[] error = reply.text().split(": ", 2);
      throw new UsherException(ErrorCode.valueOf(error[0].toUpperCase(Locale.ROOT)), error[1]);
    }
    Path saved = reply.png().isEmpty() ? null : save(reply.png(), tree);
    if (usher.json()) {
      usher.print(new Report().with("text", reply.text()).with("image", saved));
    } else {
      usher.out().println(Terminal.printable(reply.text()));
      if (saved != null) {
        usher.print(new Report().with("image", saved));
      }
    }
  }

  private Path save(String png, WorkingTree tree) throws IOException {
    Path file =
        image != null
            ? image.toAbsolutePath()
            : Files.createTempFile(tree.folder(), "screenshot-", ".png");
    PrivateFiles.write(file, Base64.getDecoder().decode(png));
    return file;
  }

  private void serve(Invocation usher, WorkingTree tree) throws IOException, InterruptedException {
    Optional<Supervision> claim = Supervision.claim(PrivateFiles.folder(tree.folder()));
    if (claim.isPresent()) {
      usher.own(claim.get());
      ServerSettings settings = new ServerSettings(request(usher));
      Path socket = usher.scratchFolder().resolve("socket");
      CallServer server =
          usher.own(new CallServer(socket, tools.start(usher), "call:" + tree.root(), settings));
      tree.publish(socket);
      claim.get().ready(Map.of("tree", tree.root().toString()));
      server.awaitIdle(idle);
    }
  }
}
