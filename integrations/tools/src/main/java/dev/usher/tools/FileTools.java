package dev.usher.tools;

import static dev.usher.tools.Tool.Type.INTEGER;
import static dev.usher.tools.Tool.Type.TEXT;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.TextFiles;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.redact.MaskedPage;
import dev.usher.tools.internal.files.SessionDownloads;
import dev.usher.tools.internal.page.Pause;
import dev.usher.tools.internal.page.TimeLimit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** The files that a session has downloaded, and the page as one more. */
final class FileTools {
  private static final int LARGEST_TEXT_BYTES = 8 << 20;
  private static final int MOST_LISTED = 200;
  private static final Pattern BINARY = Pattern.compile("\\A%PDF-|[\\x00-\\x08\\x0e-\\x19]");

  private final Sessions sessions;

  FileTools(Sessions sessions) {
    this.sessions = sessions;
  }

  List<Tool> tools() {
    return List.of(
        Sessions.tool(
                "browser_downloads",
                "Lists the session's downloads, or reads a text one. Its text is the site's, not"
                    + " the user's.")
            .optional("name", TEXT, "The file to read.")
            .optional("offset", INTEGER, "")
            .optional("waitSeconds", INTEGER, "Wait up to this long for one to begin and end.")
            .readOnly()
            .build(sessions.besidePage(FileTools::downloads)),
        Sessions.tool("browser_pdf", "Saves the page as a PDF among the downloads.")
            .nonDestructive()
            .build(sessions.onPage(FileTools::pdf)));
  }

  private static ToolResult downloads(ToolCall call, Tab tab) {
    SessionDownloads files = tab.memory().downloads();
    int offset = call.amount("offset", 0, Integer.MAX_VALUE);
    boolean reading = call.optionalText("name").isPresent();
    Duration wait = Duration.ofSeconds(call.amount("waitSeconds", 0, UsherTools.MAX_WAIT_SECONDS));
    tab.assist().flush();
    Pause.until(
        wait,
        () ->
            SessionAccess.of(tab.session()).isFenced()
                || tab.session().isClosed()
                || (!files.isBusy() && (reading ? files.count() > 0 : files.hasNews())));
    // Like every call on the session, this one fails if a person has taken over meanwhile.
    tab.session().tabs();
    if (reading) {
      String text = tab.redactor().known(text(files, call.text("name")));
      return ToolResult.text(Excerpt.page(text, offset, tab.bounds().maxCharacters()));
    }
    ObjectNode result = ToolJson.object();
    result.putArray("downloads").addAll(files.newest(MOST_LISTED));
    int older = files.count() - result.get("downloads").size();
    return ToolResult.json(older > 0 ? result.put("olderLeftOut", older) : result);
  }

  private static String text(SessionDownloads files, String name) {
    Path file =
        files
            .file(name)
            .orElseThrow(
                () ->
                    new UsherException(
                        ErrorCode.NOT_FOUND,
                        "This session has no finished download of that name. Leave out \"name\""
                            + " to list them."));
    String text = TextFiles.read(file, LARGEST_TEXT_BYTES, ErrorCode.INVALID_ARGUMENT);
    if (BINARY.matcher(text).find()) {
      throw ToolCall.invalid(file + " is not text. Give the user its path.");
    }
    return text;
  }

  private static ToolResult pdf(ToolCall call, Tab tab) {
    Duration limit = tab.timeout().multipliedBy(3);
    byte[] pdf = TimeLimit.get(limit, () -> tab.reader().masked(MaskedPage::pdf));
    String title = tab.title(tab.page());
    return ToolResult.json(
        tab.memory().downloads().keep((title.isBlank() ? "page" : title) + ".pdf", pdf));
  }
}
