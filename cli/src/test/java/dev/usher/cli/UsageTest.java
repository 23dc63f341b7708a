package dev.usher.cli;

import static dev.usher.cli.InProcess.usher;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
  @Test
  void helpListsTheCommandsAndExitStatuses() {
    assertThat(usher("--help").ok().out())
        .contains("demo", "token", "open", "check", "init", "logout", "show-trace", "doctor")
        .contains("64   bad usage or configuration");
  }

  @Test
  void aCommandsHelpHasItsOwnOptionsAndTheCommonOnes() {
    assertThat(usher("token", "--help").ok().out())
        .startsWith("Usage: usher token")
        .contains("--fresh", "--adapter", "--store", "--tenant", "--json");
  }

  @Test
  void versionIsOneLine() {
    assertThat(usher("--version").ok().out()).matches("usher \\S+\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--json | Name a command: demo, token,",
        "tokn | Did you mean token? See `usher --help`.",
        "token | Missing required parameter: 'ENV'. See `usher token --help`.",
        "token staging --frsh | Did you mean --fresh?",
        "open staging --timeout 30 | '30' is not a time such as 90s",
        "open ftp://SITE | A URL must start with http:// or https://",
        "open http://SITE /orders | A URL takes no PATH",
        "open http://SITE --password env:X | add --user NAME",
        "open http://SITE --user bob --password hunter2 | --password takes a source, not the secret",
        "open staging --export . | --export needs a file, and . is a folder.",
        "show-trace absent.zip | There is no file absent.zip.",
        "show-trace pom.xml | pom.xml is not a zip file.",
        "init http://SITE --out pom.xml | pom.xml already exists.",
        "init http://SITE | Say whom to log in as",
        "init http://SITE --user bob --password plain:x | --password takes a source, not the secret",
        "init a=http://SITE a=http://SITE/2 | The env a is named twice."
      })
  void badUsageIsOneCodedLineAndStatus64(String commandLine, String message) {
    Result result;
    try (TestSite site = new TestSite()) {
      result = usher(commandLine.replace("SITE", "127.0.0.1:" + site.port()).split(" "));
    }

    assertThat(result.status()).isEqualTo(64);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).startsWith("invalid_argument: ").contains(message).hasLineCount(1);
  }
}
