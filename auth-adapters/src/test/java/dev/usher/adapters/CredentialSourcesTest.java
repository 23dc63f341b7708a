package dev.usher.adapters;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.internal.source.CommandSource;
import dev.usher.adapters.internal.template.OsVariables;
import dev.usher.secret.Secret;
import dev.usher.testing.ChildJvm;
import dev.usher.token.Account;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CredentialSourcesTest extends AdapterRigTest {
  private static String file(String source) {
    return AdapterRig.HEAD.replace("\"env:PASSWORD\"", "'" + source + "'")
        + """
        login:
          in: { post: "${app}/in", form: { p: "${password}" }, then: [{ done: true }] }
        """;
  }

  @BeforeEach
  void serve() throws IOException {
    rig.answer("/in", 200, "{}");
    Files.writeString(folder.resolve("unix.txt"), " two words \n");
    Files.write(folder.resolve("windows.txt"), "p\u00e4ss\r\n".getBytes(UTF_16));
    Files.writeString(folder.resolve("empty.txt"), "\n");
    Path op = Files.writeString(folder.resolve("op"), "#!/bin/sh\nprintf '%s,' \"$@\"\n");
    assertThat(op.toFile().setExecutable(true)).isTrue();
    rig.environment.put("PATH", folder + ":" + System.getenv("PATH"));
    rig.environment.put("HOME", folder.toString());
    rig.environment.put("SET", "from env");
    rig.environment.put("EMPTY", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          env:SET                                | from env
          plain: a:${b}                          | ' a:${b}'
          file:unix.txt                          | ' two words '
          file:~/windows.txt                     | p\u00e4ss
          cmd:cat unix.txt -                     | ' two words '
          cmd:echo $USHER_USER $USHER_ENV $SET   | alice local from env
          op://Dev/my shop/password              | read,--no-newline,op://Dev/my shop/password,
          """)
  void sourceGivesItsValue(String source, String password) {
    rig.load(file(source)).login();

    assertThat(rig.last().form()).containsEntry("p", password);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          env:USHER_NO_SUCH_VARIABLE                    | USHER_NO_SUCH_VARIABLE is not set
          env:EMPTY                                     | EMPTY is not set, or is empty
          file:missing.txt                              | missing.txt does not exist
          file:empty.txt                                | empty.txt is empty
          cmd:echo hunter2; echo hunter2 >&2; exit 3    | its command ended with status 3
          cmd:printf hunter2; head -c1 /dev/zero        | has a zero byte
          cmd:true hunter2                              | its command printed nothing
          cmd:yes hunter2                               | printed more than 64 KiB
          prompt                                        | there is no terminal
          """)
  void failingSourceIsNamedAndNothingIsSent(String source, String problem) {
    UsherException failure = rig.load(file(source)).failure();

    assertThat(failure.code()).isEqualTo(ErrorCode.CREDENTIAL_UNAVAILABLE);
    assertThat(failure)
        .hasMessageContainingAll("password of alice on shop/local", problem)
        .hasMessageNotContaining("hunter2");
    assertThat(rig.received).isEmpty();
  }

  @Test
  void hangingCommandIsEnded() {
    // Found by its argument, since on a busy machine it may be ended before it can say anything.
    String seconds = "600." + ProcessHandle.current().pid();
    CommandSource source =
        new CommandSource(
            List.of("sleep", seconds),
            folder,
            OsVariables.PROCESS,
            Duration.ofSeconds(2),
            "it",
            "");
    Account account = rig.load(file("prompt")).account();

    assertThatThrownBy(() -> source.read(account, "password"))
        .hasMessageContaining("did not finish in 2 s");
    await()
        .until(
            () ->
                ProcessHandle.current()
                    .children()
                    .noneMatch(child -> child.info().commandLine().orElse("").endsWith(seconds)));
  }

  @Test
  void missingProgramIsACodedError() {
    Account account = rig.load(file("prompt")).account();
    List<String> command = List.of(folder.resolve("missing").toString());

    UsherException failure =
        catchThrowableOfType(
            UsherException.class, () -> CredentialSources.command(command).read(account, "totp"));

    assertThat(failure.code()).isEqualTo(ErrorCode.CREDENTIAL_UNAVAILABLE);
  }

  @Test
  void callersOwnSourceIsReadAtLoginAndNotOnACacheHit() throws IOException {
    List<String> reads = new ArrayList<>();
    rig.use(
        Adapters.loader()
            .environment(rig.environment)
            .source(
                "vault",
                path ->
                    (account, name) -> {
                      reads.add(path + " " + name);
                      return Secret.of("from vault");
                    })
            .load(Files.writeString(folder.resolve("own.yaml"), file("vault:shop/alice"))));
    assertThat(reads).isEmpty();

    rig.tokens().login(rig.account());
    rig.tokens().login(rig.account());

    assertThat(reads).containsExactly("shop/alice password");
    assertThat(rig.last().form()).containsEntry("p", "from vault");
  }

  /** Asks on its terminal, and prints the length of the answer. */
  static final class Asker {
    public static void main(String[] arguments) {
      Account account = Adapters.load(Path.of(arguments[0])).env("local").defaultUser();
      String typed = CredentialSources.prompt().read(account, "password").reveal();
      System.out.println("length " + typed.length());
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "The terminal comes from util-linux's script")
  void promptAsksOnTheTerminalWithoutEcho() throws Exception {
    Path adapter = Files.writeString(folder.resolve("ask.yaml"), file("prompt"));
    String java = "'" + String.join("' '", ChildJvm.of(Asker.class, adapter.toString()).command());
    Path screen = folder.resolve("screen");
    ProcessBuilder terminal = new ProcessBuilder("script", "-qec", java + "'", "/dev/null");
    terminal.environment().putAll(rig.environment);
    Process asker = terminal.redirectOutput(screen.toFile()).start();
    try {
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> Files.readString(screen).contains("password of alice on shop/local: "));
      asker.outputWriter().append("hunter2\n").flush();

      assertThat(asker.waitFor()).isZero();
      assertThat(Files.readString(screen)).contains("length 7").doesNotContain("hunter2");
    } finally {
      asker.destroy();
    }
  }
}
