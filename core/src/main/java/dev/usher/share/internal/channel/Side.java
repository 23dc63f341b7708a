package dev.usher.share.internal.channel;

import java.util.Locale;

/** One end of a pairing. It prints as it is written on the wire. */
public enum Side {
  AGENT,
  BROWSER;

  public Side other() {
    return this == AGENT ? BROWSER : AGENT;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
