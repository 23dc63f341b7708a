package dev.usher.desktop.internal.x11;

import dev.usher.desktop.internal.host.Run;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Puts characters that a desktop's keyboard lacks on its unused keys, of which there are fewer than
 * twenty.
 *
 * <p>A program learns what a key means only when it gets round to the key's event. So a key keeps
 * its character until all are taken, and is given another only once the program has caught up. Left
 * to themselves, Xvnc never reuses a key and xdotool reuses one at once, and both lose text. What
 * is assigned is read from the server each time, so processes need agree on nothing.
 */
public record SpareKeys(Run run) {
  /** The most characters that one call can provide. */
  public static final int AT_ONCE = 12;

  private static final int UNICODE = 0x0100_0000;
  private static final int FIRST_FUNCTION_KEYSYM = 0xFD00;

  /** Chromium ignores the first key code, 8. */
  private static final int FIRST_USABLE_KEY = 9;

  private static final Duration FOR_A_PROGRAM_WITHOUT_PING = Duration.ofMillis(600);

  /** The keysym that types a character. */
  public static int keysymOf(int codePoint) {
    return codePoint <= 0xFF ? codePoint : UNICODE + codePoint;
  }

  /** Whether a keysym is a character outside ASCII. */
  public static boolean isForeign(int keysym) {
    return (keysym >= 0xA0 && keysym < FIRST_FUNCTION_KEYSYM) || keysym >>> 24 == UNICODE >>> 24;
  }

  /** Returns once each of these that is foreign is on a key. */
  public void provide(int... keysyms) throws IOException {
    int[] wanted = IntStream.of(keysyms).filter(SpareKeys::isForeign).distinct().toArray();
    if (wanted.length == 0) {
      return;
    }
    try (DisplayConnection display = DisplayConnection.open(run)) {
      if (!assign(display, wanted)) {
        awaitProgram(display);
        empty(display);
        if (!assign(display, wanted)) {
          throw new IOException("The desktop's keyboard has no spare keys");
        }
      }
    }
  }

  /** Assigns all that are missing, or none if there is no room for all. */
  private static boolean assign(DisplayConnection display, int[] wanted) throws IOException {
    int[][] keys = display.keyboard();
    int[] missing =
        IntStream.of(wanted)
            .filter(keysym -> Arrays.stream(keys).noneMatch(key -> key[0] == keysym))
            .toArray();
    int[] free =
        codes(keys).filter(code -> IntStream.of(keys[code]).allMatch(each -> each == 0)).toArray();
    if (free.length < missing.length) {
      return false;
    }
    for (int i = 0; i < missing.length; i++) {
      display.assign(free[i], missing[i]);
    }
    display.roundTrip();
    if (missing.length > 0) {
      // Chromium drops a key, or types its old character, if it comes right behind its new meaning.
      display.pingActiveWindow();
    }
    return true;
  }

  private static void awaitProgram(DisplayConnection display) throws IOException {
    if (!display.pingActiveWindow()) {
      LockSupport.parkNanos(FOR_A_PROGRAM_WITHOUT_PING.toNanos());
    }
  }

  private static void empty(DisplayConnection display) throws IOException {
    int[][] keys = display.keyboard();
    for (int code : codes(keys).filter(each -> isForeign(keys[each][0])).toArray()) {
      display.assign(code, 0);
    }
  }

  private static IntStream codes(int[][] keys) {
    return IntStream.range(FIRST_USABLE_KEY, keys.length);
  }
}
