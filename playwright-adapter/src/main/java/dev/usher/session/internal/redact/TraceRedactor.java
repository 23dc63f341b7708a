package dev.usher.session.internal.redact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.PrivateFiles;
import dev.usher.secret.internal.JsonStrings;
import dev.usher.secret.internal.Redactor;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** Copies a Playwright trace without its secrets, in a form that the trace viewer still opens. */
public final class TraceRedactor {
  private static final int MAX_FILE_BYTES = 32 << 20;
  private static final Pattern EVENTS = Pattern.compile("[^/]*\\.(?:trace|network)");
  private static final Pattern PIXELS =
      Pattern.compile(".*\\.(?:jpe?g|png|webp|gif|avif|ico|woff2?|ttf|otf|webm|mp4)");
  private static final Pattern CODE =
      Pattern.compile("src/.*|resources/src@.*|.*\\.(?:m?js|css|wasm|stacks)");

  /** Takes one event. */
  private interface EventSink {
    void accept(ObjectNode event) throws IOException;
  }

  private final ZipFile raw;
  private final Redactor redactor;
  private final TraceEvents events;
  private final Map<String, String> renamed = new HashMap<>();
  private final Set<String> written = new HashSet<>();

  private TraceRedactor(ZipFile raw, Redactor redactor) {
    this.raw = raw;
    this.redactor = redactor;
    events = new TraceEvents(redactor);
  }

  /**
   * Writes the copy with mode 0600, whole or not at all. The caller deletes the raw trace.
   *
   * @param known the secrets known beforehand; those found in the trace are not added to it
   * @throws UsherException {@code io_error} if either file cannot be used
   */
  public static void redact(Path raw, Path out, Redactor known) {
    try {
      Path folder = PrivateFiles.folder(out.toAbsolutePath().resolveSibling(""));
      Path draft = Files.createTempFile(folder, ".usher-", ".tmp");
      try {
        try (ZipFile from = new ZipFile(raw.toFile());
            ZipOutputStream to =
                new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
          new TraceRedactor(from, known.child()).copyTo(to);
        }
        PrivateFiles.replace(out, draft);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new UsherException(
          ErrorCode.IO_ERROR, "The trace could not be saved to " + out + ": " + e, e);
    }
  }

  private void copyTo(ZipOutputStream out) throws IOException {
    Map<Boolean, List<ZipEntry>> entries =
        raw.stream()
            .filter(entry -> !entry.isDirectory())
            .collect(partitioningBy(entry -> EVENTS.matcher(entry.getName()).matches()));
    List<ZipEntry> logs = entries.getOrDefault(true, List.of());
    List<ZipEntry> files = entries.getOrDefault(false, List.of());

    for (ZipEntry log : logs) {
      forEachEvent(log, events::study);
    }
    for (ZipEntry file : files) {
      if (!is(PIXELS, file) && !is(CODE, file)) {
        parts(file.getName(), new String(read(file), UTF_8)).forEach(redactor::learn);
      }
    }
    // Files go first, as the events must name them by their new hashes.
    for (ZipEntry file : files) {
      copyFile(file, out);
    }
    for (ZipEntry log : logs) {
      out.putNextEntry(new ZipEntry(log.getName()));
      forEachEvent(
          log,
          event -> {
            events.redact(event, renamed);
            out.write((event + "\n").getBytes(UTF_8));
          });
    }
  }

  private void copyFile(ZipEntry file, ZipOutputStream out) throws IOException {
    String path = file.getName();
    byte[] content = read(file);
    if (!is(PIXELS, file)) {
      String text = new String(content, UTF_8);
      String clean = is(CODE, file) ? redactor.known(text) : redactData(path, text);
      if (!clean.equals(text) || text.equals(Redactor.MASK)) {
        content = clean.getBytes(UTF_8);
        path = rename(path, content);
      }
    }
    if (written.add(path)) {
      out.putNextEntry(new ZipEntry(path));
      out.write(content);
    }
  }

  private String redactData(String path, String text) {
    if (path.startsWith("aria/")) {
      return JsonStrings.parse(text).map(events::redactAria).map(JsonNode::toString).orElse("[]");
    }
    return parts(path, text).stream().map(redactor::body).collect(joining("\n"));
  }

  /** A WebSocket's frames are one JSON document to a line. */
  private static List<String> parts(String path, String text) {
    return path.endsWith(".jsonl") ? List.of(text.split("\n", -1)) : List.of(text);
  }

  /** A body is named by its hash, against which a password in it could be guessed. */
  private String rename(String path, byte[] content) {
    if (!path.startsWith("resources/") || path.startsWith("resources/src@")) {
      return path;
    }
    String name = path.substring(path.lastIndexOf('/') + 1);
    String newName = DigestUtils.sha1Hex(content) + name.replaceFirst("^[^.]*", "");
    renamed.put(name, newName);
    return path.replace(name, newName);
  }

  /** A file too large to search is not passed on unsearched. */
  private byte[] read(ZipEntry file) throws IOException {
    try (InputStream in = raw.getInputStream(file)) {
      byte[] content = in.readNBytes(MAX_FILE_BYTES + 1);
      return content.length > MAX_FILE_BYTES ? Redactor.MASK.getBytes(UTF_8) : content;
    }
  }

  /** Skips a line that is not JSON, such as one cut short: its structure cannot be known. */
  private void forEachEvent(ZipEntry log, EventSink sink) throws IOException {
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(raw.getInputStream(log), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (JsonStrings.parse(line).orElse(null) instanceof ObjectNode event) {
          sink.accept(event);
        }
      }
    }
  }

  private static boolean is(Pattern kind, ZipEntry file) {
    return kind.matcher(file.getName()).matches();
  }
}
