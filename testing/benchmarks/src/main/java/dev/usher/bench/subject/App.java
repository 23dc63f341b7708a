package dev.usher.bench.subject;

import dev.usher.adapters.Adapters;
import dev.usher.state.StateFile;
import dev.usher.testing.Checkout;
import dev.usher.testing.RealApp;
import dev.usher.token.Account;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A running app and its adapter, in a form that another process can be given. */
public record App(Path adapterFile, String url) {
  public Map<String, String> environment() {
    return Map.of("APP_URL", url, "APP_PASSWORD", RealApp.PASSWORD);
  }

  public FrontendAdapter adapter() {
    return Adapters.loader().environment(environment()).load(adapterFile);
  }

  /** Logs in, so that Usher finds the login in its store and a peer finds it in the file. */
  public Path logIn() throws IOException {
    FrontendAdapter adapter = adapter();
    Path file = Files.createTempFile("state", ".json");
    try (TokenManager tokens = TokenManager.builder().adapter(adapter).build()) {
      StateFile.write(tokens.login(alice(adapter)).state(), file);
    }
    return file;
  }

  /**
   * The checkout's {@code ./usher}, or the one in the property {@code usher.program}, set up for
   * this app and not yet started.
   */
  public ProcessBuilder usher(String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("usher.program", Checkout.path("usher").toString()),
                "--adapter",
                adapterFile.toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(environment());
    return builder;
  }

  public static Account alice(FrontendAdapter adapter) {
    return adapter.env("local").user("alice");
  }
}
