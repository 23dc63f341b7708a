package dev.usher.state;

/**
 * Something that an import or export left out. It names the item, never its value.
 *
 * @param item what it was, such as {@code cookie 3 (theme)}
 * @param reason why, such as {@code it has no domain}
 */
public record Omission(String item, String reason) {
  @Override
  public String toString() {
    return item + ": " + reason;
  }
}
