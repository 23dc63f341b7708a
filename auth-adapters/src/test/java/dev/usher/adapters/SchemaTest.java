package dev.usher.adapters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.usher.UsherException;
import dev.usher.adapters.internal.file.YamlAdapter;
import dev.usher.adapters.internal.source.SourceSyntax;
import dev.usher.adapters.internal.template.OsVariables;
import dev.usher.adapters.internal.yaml.YamlReader;
import dev.usher.internal.Resources;
import dev.usher.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Keeps the JSON Schema in step with the loader, whose errors list what it accepts. */
class SchemaTest {
  private static final JsonNode SCHEMA = tree(Resources.text(Adapters.class, "usher.schema.json"));
  private static final Schema VALIDATOR =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(SCHEMA);
  private static final String EVERY_KEY = Resources.text(AdapterRig.class, "every-key.yaml");
  private static final String OAUTH =
      AdapterRig.HEAD
          + "oauth: { flow: code, clientId: a, redirectUri: 'app:/cb', clientAuth: post }";

  private static ObjectNode tree(String yaml) {
    return new ObjectMapper()
        .valueToTree(new Load(LoadSettings.builder().build()).loadFromString(yaml));
  }

  private static ObjectNode sampleWith(String pointer) {
    return tree(pointer.startsWith("/oauth") ? OAUTH : EVERY_KEY);
  }

  private static void load(JsonNode file) {
    SourceSyntax sources = new SourceSyntax(Path.of("."), OsVariables.PROCESS, Map.of());
    assertThat(new YamlAdapter(YamlReader.read(file.toString(), "f"), sources).name()).isNotEmpty();
  }

  static List<String> goodFiles() throws IOException {
    List<String> files =
        new ArrayList<>(List.of(EVERY_KEY, OAUTH, AdapterRig.HEAD + "login: human"));
    try (Stream<Path> examples = Files.list(Checkout.path("examples/adapters"))) {
      for (Path example : examples.toList()) {
        files.add(Files.readString(example));
      }
    }
    return files;
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("goodFiles")
  void bothAccept(String file) {
    load(tree(file));
    assertThat(VALIDATOR.validate(tree(file))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "'', ''",
    "/envs/pr-*, /definitions/env",
    "/envs/pr-*/network, /definitions/network",
    "/envs/pr-*/network/basic, /definitions/network/properties/basic",
    "/login/send/then/0/save/id, /definitions/found/anyOf/1",
    "/inject/5/cookies/auth, /definitions/injection/properties/cookies/additionalProperties",
    "/users/alice, /definitions/user",
    "/login/page, /definitions/step",
    "/login/page/then/0, /definitions/rule",
    "/login/page/then/0/when, /definitions/when",
    "/oauth, /definitions/oauth",
    "/expires, /definitions/expires",
    "/inject/0, /definitions/injection",
    "/inject/4/indexedDB, /definitions/objectStore",
    "/verify, /definitions/verify"
  })
  void bothKnowTheSameKeys(String map, String definition) {
    ObjectNode file = sampleWith(map);
    ((ObjectNode) file.at(map)).putArray("zzzzzzzz");
    List<String> keys = new ArrayList<>();
    SCHEMA.at(definition + "/properties").fieldNames().forEachRemaining(keys::add);

    assertBothRefuse(file, keys);
  }

  @ParameterizedTest
  @CsvSource({
    "'', sharing, /properties/sharing",
    "'', login, /properties/login/anyOf/0",
    "/login/page/then/1, fail, /definitions/rule/properties/fail",
    "/oauth, flow, /definitions/oauth/properties/flow",
    "/oauth, clientAuth, /definitions/oauth/properties/clientAuth"
  })
  void bothKnowTheSameWords(String map, String key, String definition) {
    ObjectNode file = sampleWith(map);
    ((ObjectNode) file.at(map)).put(key, "zzzzzzzz");

    assertBothRefuse(
        file, SCHEMA.at(definition + "/enum").valueStream().map(JsonNode::asText).toList());
  }

  private static void assertBothRefuse(JsonNode file, List<String> valid) {
    assertThat(VALIDATOR.validate(file)).isNotEmpty();
    assertThatThrownBy(() -> load(file))
        .hasMessageEndingWith("Valid here: " + String.join(", ", valid) + ".");
  }

  @Test
  void whatTheSchemaRequiresTheLoaderRequires() {
    int required = 0;
    for (String map : List.of("", "/envs/pr-*", "/login/send", "/oauth", "/inject/4/indexedDB")) {
      for (Map.Entry<String, JsonNode> entry : sampleWith(map).at(map).properties()) {
        ObjectNode file = sampleWith(map);
        ((ObjectNode) file.at(map)).remove(entry.getKey());
        if (!VALIDATOR.validate(file).isEmpty()) {
          required++;
          assertThatThrownBy(() -> load(file), entry.getKey()).isInstanceOf(UsherException.class);
        }
      }
    }
    assertThat(required).isEqualTo(14);
  }
}
