package dev.usher.tools.internal.files;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Threads;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.internal.protocol.DownloadHandle;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One session's downloads. Each is saved as it arrives, whether or not a tool is running. */
public final class SessionDownloads {
  private static final ThreadFactory THREADS = Threads.named("download");
  private static final Duration SIZE_CHECK = Duration.ofMillis(100);

  /** A page can start downloads by itself, so a session may save only so much. */
  private static final int MOST_FILES = 1_000;

  private static final int LARGEST_FILES = 10;

  /** A download, which is under way until it has a file or a failure. */
  private static final class Entry {
    final String name;
    volatile @Nullable Path file;
    volatile @Nullable String failure;
    volatile long bytes;
    boolean reported;

    Entry(String name) {
      this.name = name;
    }

    boolean hasEnded() {
      return file != null || failure != null;
    }

    ObjectNode describe() {
      Path saved = file;
      String failed = failure;
      ObjectNode json = JsonNodeFactory.instance.objectNode();
      if (saved != null) {
        return json.put("name", String.valueOf(saved.getFileName()))
            .put("size", bytes)
            .put("path", saved.toString());
      }
      json.put("name", name);
      return failed == null ? json.put("downloading", true) : json.put("error", failed);
    }
  }

  private final List<Entry> entries = new CopyOnWriteArrayList<>();
  private final DownloadFolder folder;
  private final Redactor redactor;
  private final Consumer<String> requireAllowed;

  /**
   * @param requireAllowed throws for a URL that the host has not allowed
   */
  public SessionDownloads(
      DownloadFolder folder, Redactor redactor, Consumer<String> requireAllowed) {
    this.folder = folder;
    this.redactor = redactor;
    this.requireAllowed = requireAllowed;
  }

  /** Starts saving a download, and returns at once. */
  public void begin(DownloadHandle download) {
    // The one past the limit is listed, to say why. Later ones are only stopped.
    if (entries.size() > MOST_FILES) {
      download.discard();
      return;
    }
    Entry entry = add(download.suggestedName());
    THREADS.newThread(() -> fetch(download, entry)).start();
  }

  /** Saves a file that a tool has made, and describes it. */
  public ObjectNode keep(String name, byte[] content) {
    checkQuota();
    folder.checkSize(content.length);
    Entry entry = new Entry(safeName(name));
    store(entry, out -> out.write(content));
    entry.reported = true;
    entries.add(entry);
    return entry.describe();
  }

  private Entry add(String name) {
    Entry entry = new Entry(safeName(name));
    entries.add(entry);
    return entry;
  }

  private String safeName(String name) {
    return DownloadFolder.safeName(redactor.known(name));
  }

  private void fetch(DownloadHandle download, Entry entry) {
    try {
      requireAllowed.accept(download.url());
      boolean whole;
      do {
        whole = download.awaitEnd(SIZE_CHECK);
        entry.bytes = download.bytesSoFar();
        folder.checkSize(entry.bytes);
        checkQuota();
      } while (!whole);
      store(entry, download::copyTo);
    } catch (RuntimeException e) {
      entry.bytes = 0;
      entry.failure =
          e instanceof UsherException coded
              ? coded.code() + ": " + redactor.text(String.valueOf(e.getMessage()))
              : ErrorCode.UNEXPECTED_RESPONSE + ": The browser did not hand the file over.";
    } finally {
      download.discard();
    }
  }

  private void store(Entry entry, DownloadFolder.Content content) {
    Path file = folder.save(entry.name, content);
    entry.bytes = file.toFile().length();
    entry.file = file;
  }

  private void checkQuota() {
    long total = entries.stream().mapToLong(entry -> entry.bytes).sum();
    if (entries.size() > MOST_FILES || total / LARGEST_FILES > folder.maxBytes()) {
      throw new UsherException(
          ErrorCode.NOT_ALLOWED,
          "This session has downloaded as much as one may. Open another session for more.");
    }
  }

  /** How many have begun. */
  public int count() {
    return entries.size();
  }

  public boolean isBusy() {
    return !entries.stream().allMatch(Entry::hasEnded);
  }

  /** Whether there is one whose end the model has not been told of. */
  public boolean hasNews() {
    return entries.stream().anyMatch(entry -> !entry.reported);
  }

  /** The first of those whose end the model has not been told of. */
  public List<ObjectNode> news(int most) {
    return report(entries.stream().filter(entry -> !entry.reported).limit(most).toList());
  }

  public List<ObjectNode> newest(int most) {
    return report(entries.stream().skip(Math.max(0, entries.size() - most)).toList());
  }

  private static List<ObjectNode> report(List<Entry> told) {
    told.forEach(entry -> entry.reported = entry.hasEnded());
    return told.stream().map(Entry::describe).toList();
  }

  /** The saved file with this name or path. No other session's is found. */
  public Optional<Path> file(String name) {
    return entries.stream()
        .flatMap(entry -> Optional.ofNullable(entry.file).stream())
        .filter(file -> name.equals(file.toString()) || name.equals("" + file.getFileName()))
        .findFirst();
  }
}
