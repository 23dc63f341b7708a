package dev.usher.acceptance.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffResult;
import dev.usher.session.Browsers;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.store.Store;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One process of a cluster, built from the public API alone. It answers each line with one. */
final class Worker {
  private final List<Session> opened = new CopyOnWriteArrayList<>();
  private final FrontendAdapter app;
  private final TokenManager tokens;
  private final Gateway gateway;
  private final HandoffClient people;
  private final SessionManager sessions;

  private Worker(Path adapter, Path outcomes, String publicUrl, URI first, URI second) {
    app = Adapters.load(adapter);
    tokens = TokenManager.builder().adapter(app).requestTimeout(Duration.ofMinutes(2)).build();
    gateway = Gateway.builder().publicUrl(publicUrl).port(0).cluster(Store.standard()).start();
    people = HandoffClient.builder(gateway).onOutcome(result -> note(outcomes, result)).build();
    sessions =
        SessionManager.builder()
            .tokens(tokens)
            .browsers(
                Browsers.anyOf(Browsers.playwrightServer(first), Browsers.playwrightServer(second)))
            .build();
  }

  public static void main(String[] given) throws IOException {
    Worker worker =
        new Worker(
            Path.of(given[0]),
            Path.of(given[1]),
            given[2],
            URI.create(given[3]),
            URI.create(given[4]));
    System.out.println(worker.gateway.port());
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split(" ");
      System.out.println(orCode(() -> worker.act(words)));
    }
    System.exit(0);
  }

  private Object act(String[] words) {
    return switch (words[0]) {
      case "open" ->
          IntStream.range(0, Integer.parseInt(words[2]))
              .mapToObj(
                  i ->
                      CompletableFuture.supplyAsync(
                          () -> orCode(() -> open(words[1])), task -> new Thread(task).start()))
              .toList()
              .stream()
              .map(CompletableFuture::join)
              .collect(Collectors.joining(" "));
      case "everyone" ->
          opened.stream().map(each -> orCode(() -> user(each))).collect(Collectors.joining(" "));
      case "keep" -> {
        List<Session> extra = opened.subList(Integer.parseInt(words[1]), opened.size());
        extra.forEach(Session::close);
        extra.clear();
        yield opened.size();
      }
      case "token" -> tokens.login(app.env("prod").user(words[1])).account().user();
      case "handoff" -> {
        Handoff handoff = people.takeover(session(words[1]), "Leave a note");
        yield handoff.id() + " " + handoff.link().orElseThrow().reveal();
      }
      case "note" -> "[" + session(words[1]).page().inputValue("#note") + "]";
      case "status" -> people.handoff(words[1]).status();
      case "drain" -> {
        gateway.drain();
        yield people.drain(Duration.ofSeconds(Long.parseLong(words[1])));
      }
      default -> throw new IllegalArgumentException(words[0]);
    };
  }

  private Session session(String index) {
    return opened.get(Math.floorMod(Integer.parseInt(index), opened.size()));
  }

  private String open(String user) {
    SessionOptions patient = SessionOptions.builder().timeout(Duration.ofMinutes(3)).build();
    Session session = sessions.open(app.env("prod").user(user), "/", patient);
    opened.add(session);
    return user(session);
  }

  private static String user(Session session) {
    return session.page().textContent("h1");
  }

  private static String orCode(Supplier<Object> action) {
    try {
      return action.get().toString();
    } catch (UsherException e) {
      return e.code().toString();
    } catch (RuntimeException e) {
      return e.toString().replace('\n', ' ');
    }
  }

  private static void note(Path outcomes, HandoffResult result) {
    try {
      Files.writeString(outcomes, result.id() + " " + result.status() + "\n", APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
