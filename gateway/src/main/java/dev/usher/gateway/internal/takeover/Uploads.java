package dev.usher.gateway.internal.takeover;

import dev.usher.handoff.internal.view.Input;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jetty.util.BufferUtil;

/** Gathers the files of one answer to a file chooser, which arrive in chunks. */
final class Uploads {
  // prompts.js tells the person of the same limits.
  private static final int MAX_FILES = 20;
  private static final int MAX_BYTES = 20 * 1024 * 1024;
  private static final int MAX_NAME = 255;

  private record Part(String name, String mimeType, ByteArrayOutputStream content) {}

  private final List<Part> parts = new ArrayList<>();
  private int bytes;

  void begin(String name, String mimeType) {
    if (parts.size() == MAX_FILES || name.length() > MAX_NAME || mimeType.length() > MAX_NAME) {
      throw new BadViewerMessage("too many files, or too long a name");
    }
    String plainName = name.replaceAll("[/\\\\\\p{Cc}]", "_").replaceFirst("^\\.{0,2}$", "file");
    parts.add(new Part(plainName, mimeType, new ByteArrayOutputStream()));
  }

  void append(ByteBuffer chunk) {
    bytes += chunk.remaining();
    if (parts.isEmpty() || bytes > MAX_BYTES) {
      throw new BadViewerMessage("no file begun, or too large an upload");
    }
    parts.get(parts.size() - 1).content().writeBytes(BufferUtil.toArray(chunk));
  }

  Input.Upload finish(String promptId) {
    List<Input.File> files = new ArrayList<>();
    for (Part part : parts) {
      ByteBuffer content = ByteBuffer.wrap(part.content().toByteArray());
      files.add(new Input.File(part.name(), part.mimeType(), content));
    }
    parts.clear();
    bytes = 0;
    return new Input.Upload(promptId, files);
  }
}
