package dev.usher.mcp;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The server's output, counted: this server sends one line for each request, and nothing else. */
final class Replies extends FilterOutputStream {
  private static final int GRACE_SECONDS = 5;

  private final AtomicInteger owed = new AtomicInteger();
  private final Semaphore sent = new Semaphore(0);

  Replies(OutputStream out) {
    super(out);
  }

  void owe() {
    owed.incrementAndGet();
  }

  /** Waits briefly for every reply, for a client that closes its end right after it has asked. */
  boolean awaitOwed() {
    try {
      return sent.tryAcquire(owed.getAndSet(0), GRACE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
    if (length > 0 && bytes[offset + length - 1] == '\n') {
      out.flush();
      sent.release();
    }
  }
}
