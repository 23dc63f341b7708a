package dev.usher.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.PrivateFiles;
import dev.usher.internal.TextFiles;
import dev.usher.secret.Secret;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Locale;

/**
 * Browser state as other tools save it. Reading detects the format, keeps every item that it can,
 * and lists the others.
 *
 * <pre>{@code
 * StateFile file = StateFile.read(Path.of("cookies.txt"));
 * file.leftOut().forEach(System.err::println);
 * StateFile.write(file.state(), Path.of("state.json"));
 * }</pre>
 */
public final class StateFile {
  /** A format that can be read. Later releases may add some. */
  public enum Format {
    /** Playwright's storage state. */
    PLAYWRIGHT,
    /** A login that a person shared from their own browser. */
    SHARE_BUNDLE,
    /** A list of cookies, from a browser extension, Puppeteer or Selenium. */
    COOKIE_JSON,
    /** The Netscape {@code cookies.txt} of curl, wget and browser extensions. */
    COOKIES_TXT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static final int MAX_BYTES = 32 << 20;

  private final Format format;
  private final BrowserState state;
  private final List<Omission> leftOut;

  StateFile(Format format, BrowserState state, List<Omission> leftOut) {
    this.format = format;
    this.state = state;
    this.leftOut = List.copyOf(leftOut);
  }

  /**
   * Reads a file in UTF-8 or UTF-16.
   *
   * @throws UsherException {@code invalid_state_file} if it is missing, in no known format, over 32
   *     MiB, nested more than 200 deep, or if every item in it is malformed
   */
  public static StateFile read(Path file) {
    String text = TextFiles.read(file, MAX_BYTES, ErrorCode.INVALID_STATE_FILE);
    return new StateReader(file.toString(), Clock.systemUTC().instant()).read(text);
  }

  /** Reads the text of a file, as {@link #read(Path)} does. */
  public static StateFile parse(String text) {
    return new StateReader("The state", Clock.systemUTC().instant())
        .read(TextFiles.normalize(text));
  }

  /**
   * Writes Playwright's storage state to a file that only this user can read, replacing any that is
   * there in one step. The file holds live credentials.
   *
   * @return what the format has no place for
   * @throws UsherException {@code io_error} if it cannot be written
   */
  public static List<Omission> write(BrowserState state, Path file) {
    byte[] json = toJson(state).reveal().getBytes(UTF_8);
    if (!PrivateFiles.isPlain(file)) {
      throw new UsherException(ErrorCode.IO_ERROR, file + " is not a plain file. Name another.");
    }
    try {
      PrivateFiles.folder(file.toAbsolutePath().resolveSibling(""));
      PrivateFiles.write(file, json);
    } catch (IOException e) {
      throw new UsherException(ErrorCode.IO_ERROR, file + " cannot be written: " + e, e);
    }
    return StateWriter.leftOut(state);
  }

  /** The state as JSON, for Playwright's {@code setStorageState}. Headers are left out. */
  public static Secret toJson(BrowserState state) {
    return Secret.of(StateWriter.json(state));
  }

  /** The format that was detected. */
  public Format format() {
    return format;
  }

  /** Everything that could be read. */
  public BrowserState state() {
    return state;
  }

  /** Each item that is not in {@link #state()}, and why. */
  public List<Omission> leftOut() {
    return leftOut;
  }

  @Override
  public String toString() {
    return "StateFile[" + format + ", " + state + ", leftOut=" + leftOut.size() + "]";
  }
}
