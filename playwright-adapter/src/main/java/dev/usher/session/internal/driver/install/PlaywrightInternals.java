package dev.usher.session.internal.driver.install;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.impl.Connection;
import com.microsoft.playwright.impl.Transport;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Everything that reaches into Playwright by reflection, and the check that it is as expected. */
public final class PlaywrightInternals {
  /** The newest version that Usher's tests have run on. */
  public static final String NEWEST = "1.64.0";

  private static final Pattern TESTED = Pattern.compile("1\\.6[24]\\..*");
  private static final Pattern TOO_OLD =
      Pattern.compile("(0\\.\\d+|1\\.([0-5]?\\d|6[01]))(\\D.*)?");
  private static final String PACKAGE = "com.microsoft.playwright.impl.";

  private PlaywrightInternals() {}

  /** Whether Usher's tests have run on this version. Any other has to pass a self-test. */
  public static boolean isTested(String version) {
    return TESTED.matcher(version).matches();
  }

  /** Fails on a version that is too old for sessions, or whose internals are not as expected. */
  public static void check(String version) {
    if (TOO_OLD.matcher(version).matches()) {
      throw unsupported("this is " + version, null);
    }
    constructor();
    field("ChannelOwner", "guid");
    field("Message", "id");
    field("BrowserContextImpl", "closingOrClosed");
  }

  /** Call ids are integers up to 1.62, and text in 1.64. */
  public static boolean usesTextIds() {
    return field("Message", "id").getType() == String.class;
  }

  /** A remote connection streams files, where a local one passes their paths. */
  public static Connection connect(
      Transport transport, Map<String, String> environment, boolean remote) {
    try {
      return constructor().newInstance(transport, environment, remote);
    } catch (ReflectiveOperationException e) {
      throw unsupported("a connection cannot be made", e);
    }
  }

  public static String guidOf(Object playwrightObject) {
    try {
      return (String) field("ChannelOwner", "guid").get(playwrightObject);
    } catch (IllegalAccessException e) {
      throw unsupported("an object's id cannot be read", e);
    }
  }

  /** A context counts as closing from before it asks, and a second close would wait for ever. */
  public static void markOpen(BrowserContext context) {
    try {
      field("BrowserContextImpl", "closingOrClosed").setBoolean(context, false);
    } catch (IllegalAccessException e) {
      throw unsupported("a context's state cannot be set", e);
    }
  }

  private static Constructor<Connection> constructor() {
    try {
      Constructor<Connection> constructor =
          Connection.class.getDeclaredConstructor(Transport.class, Map.class, boolean.class);
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException | RuntimeException e) {
      throw unsupported("its Connection differs or is closed to reflection", e);
    }
  }

  private static Field field(String type, String name) {
    try {
      Field field =
          Class.forName(PACKAGE + type, false, Connection.class.getClassLoader())
              .getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw unsupported("its " + type + " differs or is closed to reflection", e);
    }
  }

  public static UsherException unsupported(String found, @Nullable Throwable cause) {
    return new UsherException(
        ErrorCode.INVALID_CONFIG,
        "Usher's sessions need Playwright for Java 1.62 or newer, but "
            + found
            + ". Set com.microsoft.playwright:playwright to "
            + NEWEST
            + " in your build, or log in a browser of your own with PlaywrightLogins.",
        cause);
  }
}
