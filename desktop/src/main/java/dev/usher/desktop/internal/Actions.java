package dev.usher.desktop.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.desktop.internal.rfb.Framebuffer;
import dev.usher.desktop.internal.x11.SpareKeys;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the agent does on one run of a desktop. Each step is one call of {@code xdotool} that leaves
 * nothing held down, so a takeover between two steps finds the keyboard and mouse at rest.
 */
public final class Actions {
  private static final int LIMIT_SECONDS = 30;
  private static final int MAX_NOTCHES = 100;
  private static final int DRAG_STEPS = 8;

  /** One step of typing: few enough characters for the spare keys, or more if none needs one. */
  private static final Pattern TYPING_STEP =
      Pattern.compile(
          "\\p{ASCII}{%d,32}|(?s:.{1,%d})".formatted(SpareKeys.AT_ONCE, SpareKeys.AT_ONCE));

  private static final Pattern UNTYPABLE = Pattern.compile("[\\p{Cc}\\p{Cs}&&[^\\t\\r\\n]]");
  private static final int KEY_MILLIS = 8;

  private final DesktopLocks turns;

  public Actions(DesktopLocks turns) {
    this.turns = turns;
  }

  public byte[] screenshot() {
    return turns.asAgent(
        () -> {
          try {
            return Framebuffer.encode(Framebuffer.read(turns.run.vncSocket()), "png");
          } catch (IOException e) {
            throw failed("take a screenshot of", e.toString());
          }
        });
  }

  public void click(int x, int y, int button, int times) {
    requireOnScreen(x, y);
    step("", "mousemove", x, y, "click", "--repeat", times, "--delay", 60, button);
  }

  public void type(String text) {
    turns.requireAgent();
    if (UNTYPABLE.matcher(text).find()) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "The text has a control character other than tab or newline. Nothing was typed.");
    }
    Matcher part = TYPING_STEP.matcher(text.replace("\r\n", "\n"));
    while (part.find()) {
      // Through stdin, as the text may be a password. Caps Lock would change it.
      keyStep(
          part.group(),
          part.group(),
          "type",
          "--clearmodifiers",
          "--delay",
          KEY_MILLIS,
          "--file",
          "-");
    }
  }

  public void press(String keys) {
    if (keyStep(keys, "", "key", KeyNames.toKeysyms(keys)).contains("No such key name")) {
      throw KeyNames.unknown();
    }
  }

  /** A step that first puts these characters on the keyboard. */
  private String keyStep(String characters, String input, Object... words) {
    return turns.asAgent(
        () -> {
          try {
            new SpareKeys(turns.run)
                .provide(characters.codePoints().map(SpareKeys::keysymOf).toArray());
          } catch (IOException e) {
            throw failed("type on", String.valueOf(e.getMessage()));
          }
          return xdotool(input, words);
        });
  }

  public void scroll(int x, int y, int right, int down) {
    if (Math.abs((long) right) > MAX_NOTCHES || Math.abs((long) down) > MAX_NOTCHES) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT, "Scroll by at most " + MAX_NOTCHES + " notches at a time.");
    }
    requireOnScreen(x, y);
    List<Object> words = new ArrayList<>(List.of("mousemove", x, y));
    addWheel(words, down, 4, 5);
    addWheel(words, right, 6, 7);
    step("", words.toArray());
  }

  private static void addWheel(List<Object> words, int notches, int backButton, int onButton) {
    if (notches != 0) {
      int button = notches < 0 ? backButton : onButton;
      words.addAll(List.of("click", "--repeat", Math.abs(notches), "--delay", 10, button));
    }
  }

  public void drag(int fromX, int fromY, int toX, int toY) {
    requireOnScreen(fromX, fromY);
    requireOnScreen(toX, toY);
    List<Object> words = new ArrayList<>(List.of("mousemove", fromX, fromY, "mousedown", 1));
    // Programs begin a drag only once they have seen the pointer travel.
    for (int i = 1; i <= DRAG_STEPS; i++) {
      int x = fromX + (toX - fromX) * i / DRAG_STEPS;
      int y = fromY + (toY - fromY) * i / DRAG_STEPS;
      words.addAll(List.of("sleep", "0.03", "mousemove", x, y));
    }
    words.addAll(List.of("sleep", "0.03", "mouseup", 1));
    step("", words.toArray());
  }

  private void requireOnScreen(int x, int y) {
    String[] size = step("", "getdisplaygeometry").strip().split(" ", 2);
    if (x < 0 || y < 0 || x >= Integer.parseInt(size[0]) || y >= Integer.parseInt(size[1])) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "The point %d,%d is off the screen, which is %s by %s."
              .formatted(x, y, size[0], size[1]));
    }
  }

  private String step(String input, Object... words) {
    return turns.asAgent(() -> xdotool(input, words));
  }

  private String xdotool(String input, Object... words) {
    List<String> line =
        Stream.concat(Stream.of("xdotool"), Stream.of(words).map(String::valueOf)).toList();
    ProcessBuilder command = new ProcessBuilder(line).redirectErrorStream(true);
    command.environment().putAll(turns.run.displayEnvironment());
    command.environment().put("LC_ALL", "C.UTF-8");
    try {
      Process process = command.start();
      try {
        try (OutputStream stdin = process.getOutputStream()) {
          stdin.write(input.getBytes(UTF_8));
        }
        if (!succeeds(process)) {
          // What it printed may quote the text.
          throw failed("act on", "xdotool " + words[0] + " failed");
        }
        return new String(process.getInputStream().readAllBytes(), UTF_8);
      } finally {
        process.destroyForcibly();
      }
    } catch (IOException e) {
      throw failed("act on", e.toString());
    }
  }

  /** An interrupt ends the next step. A step killed part-way would leave a key or button down. */
  private static boolean succeeds(Process process) {
    return process
        .onExit()
        .thenApply(ended -> ended.exitValue() == 0)
        .completeOnTimeout(false, LIMIT_SECONDS, TimeUnit.SECONDS)
        .join();
  }

  private UsherException failed(String doing, String reason) {
    return new UsherException(
        ErrorCode.DESKTOP_UNAVAILABLE,
        "Could not %s the desktop of %s (%s). Check that it is still running."
            .formatted(doing, turns.bot, reason));
  }
}
