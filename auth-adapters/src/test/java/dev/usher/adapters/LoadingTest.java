package dev.usher.adapters;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.testing.Checkout;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.FrontendAdapter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;

class LoadingTest {
  private static final String GOOD =
      """
      version: 1
      name: shop
      envs:
        local:
          app: http://localhost:3000
          realm: dev
      users:
        alice: { password: "plain:hunter2" }
      login:
        password:
          post: ${api}/login
          json: { user: "${username}", pass: "${password}" }
          then:
            - { when: { has: /token }, save: { token: "json:/token" }, done: true }
            - { when: { status: 401 }, fail: bad_credentials }
      bearer: ${token}
      loggedIn: "#avatar"
      """;

  @TempDir Path folder;

  private FrontendAdapter load(byte[] content) throws IOException {
    return Adapters.loader()
        .environment(Map.of("BASE", "HTTP://LocalHost:81/", "WHO", "a@example.test"))
        .load(Files.write(folder.resolve("usher.yaml"), content));
  }

  private FrontendAdapter load(String text) throws IOException {
    return load(text.getBytes(UTF_8));
  }

  private String refusal(String text) {
    UsherException failure = catchThrowableOfType(UsherException.class, () -> load(text));
    assertThat(failure).as("the refusal").isNotNull().hasNoCause();
    assertThat(failure.code()).isEqualTo(ErrorCode.INVALID_CONFIG);
    return failure.getMessage().replace(folder.resolve("usher.yaml").toString(), "usher.yaml");
  }

  @ParameterizedTest(name = "{2}")
  @CsvFileSource(resources = "mistakes.txt", delimiter = '|', quoteCharacter = '`')
  void mistakeIsNamedWithItsLineAndKey(String right, String wrong, String message) {
    assertThat(GOOD).containsOnlyOnce(right);

    assertThat(refusal(GOOD.replace(right, wrong.replace("\\n", "\n").replace("\\t", "\t"))))
        .startsWith("usher.yaml:" + message)
        .doesNotContain("hunter", "ter2");
  }

  static Stream<Arguments> savedForms() {
    return Stream.of(
        arguments("BOM", ("\uFEFF" + GOOD).getBytes(UTF_8)),
        arguments("CRLF", GOOD.replace("\n", "\r\n").getBytes(UTF_8)),
        arguments("PowerShell", ("\uFEFF" + GOOD.replace("\n", "\r\n")).getBytes(UTF_16LE)),
        arguments("UTF-16BE", GOOD.getBytes(UTF_16)),
        arguments("no last newline", GOOD.strip().getBytes(UTF_8)),
        arguments("document marks", ("---\n" + GOOD + "---\n").getBytes(UTF_8)),
        arguments("trailing blanks", GOOD.replace("\n", " \t\n\n").getBytes(UTF_8)),
        arguments("emoji", ("# " + "\ud83d\ude00 ".repeat(2000) + "\n" + GOOD).getBytes(UTF_8)),
        arguments("quoted numbers", GOOD.replaceAll(": (1|401)\\b", ": '$1'").getBytes(UTF_8)),
        arguments("version 1.0", GOOD.replace("version: 1", "version: 1.0").getBytes(UTF_8)),
        arguments("yes", GOOD.replace("true", "Yes").getBytes(UTF_8)),
        arguments(
            "capitals and a slash",
            GOOD.replace("http://localhost:3000", "HTTP://LocalHost:3000/").getBytes(UTF_8)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("savedForms")
  void fileAsPeopleSaveItMeansTheSame(String form, byte[] content) throws IOException {
    FrontendAdapter adapter = load(content);

    assertThat(adapter.env("local").defaultUser()).isEqualTo(load(GOOD).env("local").defaultUser());
    assertThat(adapter.env("local").app()).isEqualTo("http://localhost:3000");
    assertThat(adapter.loggedIn()).contains("#avatar");
  }

  @Test
  void numberWhereTextWasMeantKeepsItsDigits() throws IOException {
    String text =
        GOOD.replace("local:", "1.10:")
            .replace("alice: {", "007: { username: 0123456789012345678,");

    Account account = load(text).env("1.10").user("007");

    assertThat(account.username()).isEqualTo("0123456789012345678");
  }

  @Test
  void envsUseEachOthersValuesAndTheirOwnUsers() throws IOException {
    FrontendAdapter adapter =
        load(
            """
            version: 1
            name: shop
            envs:
              local: &base
                app: ${os.BASE}/shop/
                api: ${app.origin}/api${app.path}
                sso: https://sso.example.com/
              "pr-*":
                <<: *base
                app: https://${env}.example.com
                users: { bot: { username: "env:WHO" } }
              unset: { app: "${os.USHER_NO_SUCH_VARIABLE}" }
            users: { alice: , bob: }
            login:
              a: { get: "${sso}/start?next=${random}", then: [{ goto: b }] }
              b: { get: "https://${random}.example.com/", then: [{ done: true }] }
            sharing: per-session
            """);

    Env local = adapter.env("local");
    assertThat(local.api()).isEqualTo("http://localhost:81/api/shop");
    assertThat(local.users()).extracting(Account::user).containsExactly("alice", "bob");
    assertThat(local.origins())
        .extracting(Origin::toString)
        .containsExactly("http://localhost:81", "https://sso.example.com");
    assertThat(adapter.env("pr-7").api()).isEqualTo("https://pr-7.example.com/api");
    assertThat(adapter.env("pr-7").defaultUser().username()).isEqualTo("a@example.test");
    assertThatThrownBy(() -> adapter.env("unset")).hasMessageContaining("USHER_NO_SUCH_VARIABLE");
    assertThat(adapter.sharing()).isEqualTo(FrontendAdapter.Sharing.PER_SESSION);
  }

  @Test
  void changedStepUrlIsAnotherAccount() throws IOException {
    Account one = load(GOOD.replace("${api}", "https://sso.test/a")).env("local").defaultUser();
    Account two = load(GOOD.replace("${api}", "https://sso.test/b")).env("local").defaultUser();

    assertThat(one).isNotEqualTo(two);
  }

  @Test
  void nearestFileIsFoundUpwardAndNeverSideways() throws IOException {
    Path inner = Files.createDirectories(folder.resolve("a/b"));
    Path outerFile = Files.createFile(folder.resolve("usher.yaml"));
    Path innerFile = Files.createFile(folder.resolve("a/usher.yaml"));

    assertThat(Adapters.nearest(inner)).contains(innerFile);
    assertThat(Adapters.nearest(inner.resolve("../../c"))).contains(outerFile);
  }

  /** The manual's first example is a whole file, and each later one replaces some of its keys. */
  @Test
  void manualsExamplesLoad() throws IOException {
    String manual = Files.readString(Checkout.path("docs/adapters.md"));
    List<String> examples =
        Pattern.compile("(?s)```yaml\n(.*?)```")
            .matcher(manual)
            .results()
            .map(block -> block.group(1))
            .toList();

    assertThat(examples).hasSizeGreaterThan(1);
    for (String example : examples) {
      Map<String, String> sections = new LinkedHashMap<>();
      for (String section : (examples.get(0) + example).split("(?m)^(?=\\w)")) {
        sections.put(section.split(":")[0].replace("oauth", "login"), section);
      }
      if (example.startsWith("oauth")) {
        sections.remove("bearer");
      }
      assertThat(load(String.join("", sections.values())).name()).isEqualTo("shop");
    }
  }

  @Test
  void limitsAreRefusedByName() {
    StringBuilder aliases = new StringBuilder("a0: &a0 [x, x]\n");
    StringBuilder chain = new StringBuilder("a0: &a0 []\n");
    StringBuilder doubling = new StringBuilder("v0: " + "x".repeat(100));
    for (int i = 1; i < 40; i++) {
      aliases.append("a%d: &a%<d [*a%d, *a%<d]\n".formatted(i, i - 1));
      chain.append("a%d: &a%<d [*a%d]\n".formatted(i, i - 1));
      doubling.append("\n    v%d: ${v%d}${v%<d}".formatted(i, i - 1));
    }

    assertThat(refusal(GOOD + "#".repeat(1 << 20))).contains("limit of 1 MiB");
    assertThat(refusal("a: " + "[".repeat(500_000))).contains("limit of 32 levels");
    assertThat(refusal(chain.toString())).contains("limit of 32 levels");
    assertThat(refusal(aliases.toString())).contains("limit of 50000 values");
    assertThat(refusal(GOOD.replace("realm: dev", doubling))).contains("limit of 8192 characters");
  }

  @Test
  void fileThatIsNoAdapterIsRefused() {
    assertThat(refusal("# nothing yet\n")).contains("is empty");
    assertThat(refusal("```yaml\n" + GOOD + "```\n")).endsWith("Markdown fence around the file.");
    assertThat(refusal(GOOD.replace("version: ", "version:\u00a0")))
        .contains("Line 1 has a no-break space");
    assertThat(refusal("- a\n- b\n")).contains("must be a map");
    assertThat(refusal(GOOD + "---\n" + GOOD)).startsWith("usher.yaml:19: starts a second");
    assertThat(refusal(GOOD + "\u001a")).startsWith("usher.yaml:18: has a control character");
    assertThat(refusal(GOOD.replace("    realm", "\u00a0\u00a0realm"))).contains("no-break spaces");
  }
}
