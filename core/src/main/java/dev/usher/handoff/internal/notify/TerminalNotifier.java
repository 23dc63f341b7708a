package dev.usher.handoff.internal.notify;

import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Invitation;
import dev.usher.handoff.Notifier;
import dev.usher.net.Origin;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Collectors;

/** Prints the link, and a QR code of it unless it leads to loopback, which no phone can reach. */
public final class TerminalNotifier implements Notifier {
  private static final int QUIET_ZONE = 4;
  private static final String HALF_BLOCKS = " ▀▄█";
  // A scanner needs dark on light, whatever the terminal's theme.
  private static final String BLACK_ON_WHITE = "\033[30;107m";
  private static final String RESET = "\033[0m";
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("HH:mm z", Locale.ROOT).withZone(ZoneId.systemDefault());

  private final PrintStream out;

  public TerminalNotifier(PrintStream out) {
    this.out = out;
  }

  @Override
  public void send(Invitation invitation) {
    String link = invitation.link().reveal();
    String brief =
        Wording.brief(invitation).lines().map("  | "::concat).collect(Collectors.joining("\n"));
    String text =
        "\n%s\n%s\n\n%sTake over before %s:\n%s\n\n"
            .formatted(
                Wording.headline(invitation),
                brief,
                Origin.of(link).isLoopback() ? "" : qrCode(link),
                TIME.format(invitation.expiresAt()),
                link);
    out.writeBytes(text.getBytes(StandardCharsets.UTF_8));
    if (out.checkError()) {
      throw new UsherException(ErrorCode.IO_ERROR, "The terminal cannot be written to.");
    }
  }

  /** Two rows of modules to a line of text, which makes them about square. */
  private static String qrCode(String link) {
    ByteMatrix code;
    try {
      code = Encoder.encode(link, ErrorCorrectionLevel.L).getMatrix();
    } catch (WriterException tooLong) {
      return "";
    }
    StringBuilder text = new StringBuilder();
    for (int y = -QUIET_ZONE; y < code.getHeight() + QUIET_ZONE; y += 2) {
      text.append(BLACK_ON_WHITE);
      for (int x = -QUIET_ZONE; x < code.getWidth() + QUIET_ZONE; x++) {
        text.append(HALF_BLOCKS.charAt(module(code, x, y) + 2 * module(code, x, y + 1)));
      }
      text.append(RESET).append('\n');
    }
    return text.append('\n').toString();
  }

  private static int module(ByteMatrix code, int x, int y) {
    return x >= 0 && y >= 0 && x < code.getWidth() && y < code.getHeight() ? code.get(x, y) : 0;
  }
}
