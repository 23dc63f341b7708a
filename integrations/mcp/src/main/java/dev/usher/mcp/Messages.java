package dev.usher.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The client's input, less any line that is not a JSON-RPC message. The SDK stops reading for good
 * at such a line, and does not say when its input has ended.
 */
final class Messages extends InputStream {
  private static final Logger LOG = LoggerFactory.getLogger(Messages.class);
  private static final int MAX_LINE_BYTES = 8 << 20;

  private final InputStream in;
  private final McpJsonMapper json;
  private final Replies replies;
  private final CountDownLatch ended = new CountDownLatch(1);
  private ByteArrayInputStream current = new ByteArrayInputStream(new byte[0]);

  Messages(InputStream in, McpJsonMapper json, Replies replies) {
    this.in = new BufferedInputStream(in);
    this.json = json;
    this.replies = replies;
  }

  void awaitEnd() throws InterruptedException {
    ended.await();
  }

  @Override
  public int read() {
    return fill() ? current.read() : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) {
    return fill() ? current.read(buffer, offset, length) : -1;
  }

  private boolean fill() {
    while (current.available() == 0) {
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      if (!readLine(line)) {
        // The SDK drops unsent replies as soon as it sees the end.
        replies.awaitOwed();
        ended.countDown();
        return false;
      }
      // The SDK would take a carriage return for the end of a line.
      String text = line.toString(UTF_8).replace('\r', ' ');
      if (line.size() < MAX_LINE_BYTES && admit(text)) {
        current = new ByteArrayInputStream((text + "\n").getBytes(UTF_8));
      } else if (!text.isBlank()) {
        LOG.warn("Ignored a line of input that is over 8 MiB or is not a JSON-RPC message.");
      }
    }
    return true;
  }

  /** False at the end of the input. A pipe that breaks has ended too. */
  private boolean readLine(ByteArrayOutputStream line) {
    try {
      for (int next = in.read(); next != '\n'; next = in.read()) {
        if (next < 0) {
          return line.size() > 0;
        }
        if (line.size() < MAX_LINE_BYTES) {
          line.write(next);
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private boolean admit(String line) {
    try {
      if (McpSchema.deserializeJsonRpcMessage(json, line) instanceof McpSchema.JSONRPCRequest) {
        replies.owe();
      }
      return true;
    } catch (IOException | RuntimeException e) {
      return false;
    }
  }
}
