package dev.usher.store.internal;

import dev.usher.internal.Resources;
import java.util.HashMap;
import java.util.Map;

/** The statements of one {@code .sql} resource, each under a line {@code -- name: some-name}. */
public final class Statements {
  private final Map<String, Sql> byName = new HashMap<>();

  private Statements() {}

  /** Loads the resource that is packaged beside the owner. */
  public static Statements load(Class<?> owner, String resource) {
    Statements loaded = new Statements();
    String[] sections = Resources.text(owner, resource).split("(?m)^-- name: ", -1);
    for (int i = 1; i < sections.length; i++) {
      String[] nameAndText = sections[i].split("\\R", 2);
      loaded.byName.put(nameAndText[0].strip(), new Sql(nameAndText[1]));
    }
    return loaded;
  }

  public Sql get(String name) {
    Sql found = byName.get(name);
    if (found == null) {
      throw new IllegalArgumentException("No statement is named " + name);
    }
    return found;
  }
}
