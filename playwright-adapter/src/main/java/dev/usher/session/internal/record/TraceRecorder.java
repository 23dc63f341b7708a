package dev.usher.session.internal.record;

import com.microsoft.playwright.Tracing;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.ScratchFolder;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.protocol.TracingHandle;
import dev.usher.session.internal.redact.TraceRedactor;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A session's trace, with one part for each context that it spans. It is started on the agent's
 * thread, so that it has call stacks, and can be saved from any.
 */
public final class TraceRecorder {
  private static final Logger LOG = LoggerFactory.getLogger(TraceRecorder.class);
  private static final Duration DEADLINE = Duration.ofSeconds(60);

  private final RawTraces raw;

  /** The files of the finished parts, by their name in the archive. */
  private final Map<String, Path> files = new LinkedHashMap<>();

  private final Map<String, byte[]> stacks = new LinkedHashMap<>();
  private @Nullable SessionContext recording;
  private int parts;
  private volatile boolean on;

  public TraceRecorder(RawTraces raw) {
    this.raw = raw;
  }

  public boolean isOn() {
    return on;
  }

  public synchronized void start(SessionContext context) {
    if (on) {
      throw new UsherException(ErrorCode.CONFLICT, "A trace is being recorded. Stop it first.");
    }
    record(context);
    on = true;
  }

  public synchronized void moveTo(SessionContext next) {
    finishPart();
    record(next);
  }

  /** A context has one trace at a time. What was recorded so far can still be saved. */
  public synchronized void makeWay() {
    finishPart();
  }

  /** If the file cannot be written, what was recorded is kept for another try. */
  public synchronized void save(Path file, Redactor redactor) {
    if (!on) {
      throw new UsherException(ErrorCode.CONFLICT, "No trace is being recorded. Start one first.");
    }
    finishPart();
    try (ScratchFolder scratch = ScratchFolder.create()) {
      Path archive = scratch.path().resolve("trace.zip");
      pack(archive);
      TraceRedactor.redact(archive, file, redactor);
    } catch (IOException e) {
      throw new UsherException(ErrorCode.IO_ERROR, "The trace could not be packed: " + e, e);
    }
    discard();
  }

  public synchronized void discard() {
    try {
      finishPart();
    } catch (UsherException e) {
      LOG.debug("A trace ended with its browser: {}", e.code());
    }
    raw.remove(files);
    files.clear();
    stacks.clear();
    parts = 0;
    on = false;
  }

  private void record(SessionContext context) {
    raw.usedBy(context);
    try {
      var options = new Tracing.StartOptions().setSnapshots(true).setScreenshots(true);
      // By reflection, because its return type differs between the supported Playwright versions.
      Tracing.class
          .getMethod("start", Tracing.StartOptions.class)
          .invoke(context.playwright().tracing(), options);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof UsherException refused) {
        throw refused;
      }
      throw new UsherException(
          ErrorCode.CONFLICT, "Tracing did not start. Stop any trace on the context itself.", e);
    }
    recording = context;
  }

  private void finishPart() {
    SessionContext context = recording;
    if (context == null) {
      return;
    }
    recording = null;
    TracingHandle tracing = context.remote().tracing();
    Map<String, Path> part = Futures.await(tracing.stop(), DEADLINE, "stopping the trace");
    // The viewer opens every "*.trace" in an archive, each with the files of the same stem.
    String prefix = parts++ == 0 ? "" : "context" + parts + "-";
    part.forEach((name, file) -> files.put(name.contains("/") ? name : prefix + name, file));
    keepStacks(tracing, prefix);
  }

  /** The viewer looks for a part's stacks under its stem, and a takeover splits a part further. */
  private void keepStacks(TracingHandle tracing, String prefix) {
    try (ScratchFolder scratch = ScratchFolder.create()) {
      Path archive = Files.createFile(scratch.path().resolve("stacks.zip"));
      Futures.await(tracing.takeStacks(archive), DEADLINE, "reading the call stacks");
      try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(archive))) {
        byte[] content = zip.getNextEntry() == null ? new byte[0] : zip.readAllBytes();
        files.keySet().stream()
            .filter(
                name -> content.length > 0 && name.startsWith(prefix) && name.endsWith(".trace"))
            .forEach(name -> stacks.put(name.replaceFirst("trace$", "stacks"), content));
      }
    } catch (IOException e) {
      LOG.debug("A trace has no call stacks.", e);
    }
  }

  private void pack(Path archive) throws IOException {
    try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Map.Entry<String, Path> file : files.entrySet()) {
        if (Files.isRegularFile(file.getValue())) {
          zip.putNextEntry(new ZipEntry(file.getKey()));
          Files.copy(file.getValue(), zip);
        }
      }
      for (Map.Entry<String, byte[]> part : stacks.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue());
      }
    }
  }
}
