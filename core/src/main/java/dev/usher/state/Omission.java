package dev.usher.state;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something that an import or export left out. It names the item, never its value. */
public final class Omission {
  private final String item;
  private final String reason;

  /** Names an item, and says why it was left out. */
  public Omission(String item, String reason) {
    this.item = item;
    this.reason = reason;
  }

  /** What it was, such as {@code cookie 3 (theme)}. */
  public String item() {
    return item;
  }

  /** Why it was left out, such as {@code it has no domain}. */
  public String reason() {
    return reason;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Omission that && item.equals(that.item) && reason.equals(that.reason);
  }

  @Override
  public int hashCode() {
    return Objects.hash(item, reason);
  }

  @Override
  public String toString() {
    return item + ": " + reason;
  }
}
