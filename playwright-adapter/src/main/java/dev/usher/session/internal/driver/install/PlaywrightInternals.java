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
  private static final Pattern SUPPORTED = Pattern.compile("1\\.6[2-4]\\..*");
  private static final String PACKAGE = "com.microsoft.playwright.impl.";

  private PlaywrightInternals() {}

  /** Fails unless the driver's version is one that the fence is known to hold on. */
  public static void selfTest(String driverVersion) {
    if (!SUPPORTED.matcher(driverVersion).matches()) {
      throw unsupported("this is " + driverVersion, null);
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

  static UsherException unsupported(String found, @Nullable Throwable cause) {
    return new UsherException(
        ErrorCode.INVALID_CONFIG,
        "Usher works with Playwright for Java 1.62 to 1.64, but "
            + found
            + ". Set com.microsoft.playwright:playwright to 1.64.0 in your build.",
        cause);
  }
}
