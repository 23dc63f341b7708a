package dev.usher.token.internal.flow;

/** What a verify flow found. */
public enum VerifyVerdict {
  HONOURED,
  REFUSED,
  /** The adapter has no way to ask. */
  UNASKED,
  UNREACHABLE;

  /** Whether a grant that something has turned away should be kept all the same. */
  public boolean outweighsDoubt() {
    return this == HONOURED || this == UNREACHABLE;
  }
}
