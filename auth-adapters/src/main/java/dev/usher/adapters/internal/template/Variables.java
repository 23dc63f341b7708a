package dev.usher.adapters.internal.template;

import dev.usher.adapters.internal.yaml.Position;

/** The values that a {@link Template} is filled with. */
public interface Variables {
  /** A variable's value. If it has none, the error names the position that asked for it. */
  String value(String name, Position usedAt);

  /**
   * Whether the value comes from configuration, and so may be part of a URL's structure. What a
   * user typed or a server sent is data, and is always encoded.
   */
  boolean isSetting(String name);
}
