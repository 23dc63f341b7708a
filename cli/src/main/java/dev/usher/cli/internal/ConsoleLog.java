package dev.usher.cli.internal;

import dev.usher.internal.Home;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * The command's log: warnings as plain lines on stderr, with no stack trace. {@code USHER_DEBUG}
 * adds traces and Usher's own detail, but never other libraries', which would print headers.
 */
public final class ConsoleLog implements SLF4JServiceProvider {
  /**
   * Heard only when debugging. It logs an error whenever another process is first to tidy the
   * temporary folder, and a failure that matters is thrown as well.
   */
  private static final String SQLITE_LOADER = "org.sqlite.SQLiteJDBCLoader";

  /** Makes this the process's log. Call it before anything logs. */
  public static void install() {
    System.setProperty("slf4j.provider", ConsoleLog.class.getName());
    System.setProperty("slf4j.internal.verbosity", "WARN");
  }

  static boolean debugging() {
    return Home.variable("USHER_DEBUG").filter(value -> !value.equals("0")).isPresent();
  }

  @Override
  public ILoggerFactory getLoggerFactory() {
    return name ->
        name.equals(SQLITE_LOADER) && !debugging()
            ? NOPLogger.NOP_LOGGER
            : new Lines(name, debugging() && name.startsWith("dev.usher."));
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return new BasicMarkerFactory();
  }

  @Override
  public MDCAdapter getMDCAdapter() {
    return new NOPMDCAdapter();
  }

  @Override
  public String getRequestedApiVersion() {
    return "2.0.99";
  }

  @Override
  public void initialize() {}

  private static final class Lines extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1L;

    private final boolean detailed;

    Lines(String name, boolean detailed) {
      this.name = name;
      this.detailed = detailed;
    }

    @Override
    public boolean isTraceEnabled() {
      return false;
    }

    @Override
    public boolean isDebugEnabled() {
      return detailed;
    }

    @Override
    public boolean isInfoEnabled() {
      return detailed;
    }

    @Override
    public boolean isWarnEnabled() {
      return true;
    }

    @Override
    public boolean isErrorEnabled() {
      return true;
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
      return null;
    }

    @Override
    protected void handleNormalizedLoggingCall(
        Level level,
        @Nullable Marker marker,
        String pattern,
        Object @Nullable [] arguments,
        @Nullable Throwable cause) {
      String label = level == Level.WARN ? "warning" : level.name().toLowerCase(Locale.ROOT);
      String message = MessageFormatter.basicArrayFormat(pattern, arguments);
      System.err.println(Terminal.printable(label + ": " + message));
      if (cause != null && debugging()) {
        cause.printStackTrace(System.err);
      }
    }
  }
}
