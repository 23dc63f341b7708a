package dev.usher.adapters.internal.result;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.adapters.internal.template.JsonTemplate;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.TemplateParser;
import dev.usher.adapters.internal.template.Variables;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.IndexedDatabase;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An {@code indexedDB} entry: one object store of one database, with its records. */
final class ObjectStore {
  private static final List<String> KEYS =
      List.of("database", "version", "store", "keyPath", "records");

  private final Template database;
  private final int version;
  private final Template name;
  private final @Nullable String keyPath;
  private final Map<Template, JsonTemplate> records = new LinkedHashMap<>();

  ObjectStore(Node node, TemplateParser templates) {
    database = templates.parse(node.allowing(KEYS).require("database"));
    version = node.find("version").map(n -> n.integer(1, Integer.MAX_VALUE)).orElse(1);
    name = templates.parse(node.require("store"));
    keyPath = node.find("keyPath").map(Node::text).orElse(null);
    node.require("records")
        .entries()
        .forEach(
            (key, value) -> {
              if (keyPath != null && !value.isMap()) {
                throw value.error("must be a map, since the store has a keyPath.");
              }
              records.put(templates.parse(key, value), JsonTemplate.read(value, templates));
            });
  }

  /** Adds the store to its database, beside those of earlier entries. */
  void addTo(BrowserState.Builder state, Origin origin, Variables variables) {
    String databaseName = database.text(variables);
    String stores = "[" + toJson(variables) + "]";
    long newest = version;
    for (IndexedDatabase earlier : state.build().indexedDb(origin)) {
      if (earlier.name().equals(databaseName)) {
        stores = earlier.stores().reveal().replaceFirst("]$", ",") + stores.substring(1);
        newest = Math.max(newest, earlier.version());
      }
    }
    state.indexedDb(origin, new IndexedDatabase(databaseName, newest, Secret.of(stores)));
  }

  /** The store as Playwright's storage state has it. */
  private ObjectNode toJson(Variables variables) {
    ObjectNode store = JsonNodeFactory.instance.objectNode();
    store.put("name", name.text(variables)).put("autoIncrement", false).putArray("indexes");
    if (keyPath != null) {
      store.put("keyPath", keyPath);
    }
    ArrayNode rows = store.putArray("records");
    records.forEach(
        (key, value) -> {
          ObjectNode row = rows.addObject().set("value", value.fill(variables));
          ObjectNode keyHolder = keyPath == null ? row : row.withObject("/value");
          keyHolder.putIfAbsent(
              keyPath == null ? "key" : keyPath, row.textNode(key.text(variables)));
        });
    return store;
  }
}
