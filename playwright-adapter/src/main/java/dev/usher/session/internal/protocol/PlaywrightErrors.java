package dev.usher.session.internal.protocol;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text of Playwright's errors, which is all that tells one cause from another. */
public final class PlaywrightErrors {
  private static final Pattern DRIVER_MESSAGE = Pattern.compile("(?s)message='(.*?)\\n\\s*name='");
  private static final String CALL_LOG = "Call log:";
  private static final int LOG_LINES = 8;

  private PlaywrightErrors() {}

  /** Playwright's message and the last distinct steps of its call log, with no stack trace. */
  public static String summary(String text) {
    int logStart = text.lastIndexOf(CALL_LOG);
    String head = logStart < 0 ? text : text.substring(0, logStart);
    Matcher wrapped = DRIVER_MESSAGE.matcher(head);
    String message = (wrapped.find() ? wrapped.group(1) : head).strip();
    List<String> log =
        text.substring(head.length())
            .lines()
            .skip(1)
            .map(line -> line.replaceFirst("^[\\s-]+(\\d+ × )?", ""))
            .filter(line -> !line.isBlank() && !line.matches("retrying .*|waiting \\d+ms"))
            .distinct()
            .toList();
    String steps = String.join("; ", log.subList(Math.max(0, log.size() - LOG_LINES), log.size()));
    return steps.isEmpty() ? message : message + " Steps: " + steps;
  }

  /** Whether Usher's own guard refused the document. */
  public static boolean isBlocked(String text) {
    return text.contains("net::ERR_BLOCKED_BY_CLIENT");
  }

  /** Whether a navigation ended because its answer is a file. */
  public static boolean isDownload(RuntimeException failure) {
    return String.valueOf(failure.getMessage()).contains("Download is starting");
  }

  public static boolean isNetworkFailure(String text) {
    return text.contains("net::ERR_");
  }

  /** The first line of the driver's own message, without its stack and call log. */
  public static String gist(RuntimeException failure) {
    String text = String.valueOf(failure.getMessage());
    return text.replaceFirst("(?s)^.*?message='", "").lines().findFirst().orElse("").strip();
  }

  /** Whether the driver refused one of a new context's options. */
  public static boolean isBadOption(RuntimeException failure) {
    return gist(failure).matches("(Unknown permission|Invalid timezone).*");
  }

  /** Whether a video was asked for, and Playwright has no program to write it with. */
  public static boolean lacksVideoEncoder(RuntimeException failure) {
    return String.valueOf(failure.getMessage()).contains("requires ffmpeg");
  }

  public static boolean isBadSelector(RuntimeException failure) {
    String text = String.valueOf(failure.getMessage());
    return text.contains("while parsing") || text.contains("is not a valid");
  }
}
