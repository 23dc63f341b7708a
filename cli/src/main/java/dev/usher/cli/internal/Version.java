package dev.usher.cli.internal;

import java.util.Objects;
import picocli.CommandLine.IVersionProvider;

/** The release that the jar's manifest names. */
public final class Version implements IVersionProvider {
  public static String number() {
    return Objects.requireNonNullElse(
        Version.class.getPackage().getImplementationVersion(), "(unpackaged)");
  }

  @Override
  public String[] getVersion() {
    return new String[] {"usher " + number()};
  }
}
