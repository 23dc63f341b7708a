package dev.usher.testing;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Ports for a server that binds late or more than once. A port that the system picked would be free
 * meanwhile, and could be picked again for a test in another JVM.
 */
public final class Ports {
  /** Below the range that Linux and macOS pick from, and above the ports that Chromium refuses. */
  private static final int FIRST = 20_000;

  private static final int END = 32_768;
  private static final int TRIES = 100;

  /** Holding the UDP port of the same number tells other JVMs that a port is taken. */
  private static final List<DatagramSocket> CLAIMS = new ArrayList<>();

  private Ports() {}

  /** A free loopback port that no other test is given while this JVM runs. */
  public static synchronized int reserve() {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    IOException last = null;
    for (int tried = 0; tried < TRIES; tried++) {
      int port = ThreadLocalRandom.current().nextInt(FIRST, END);
      try {
        CLAIMS.add(new DatagramSocket(port, loopback));
        new ServerSocket(port, 1, loopback).close();
        return port;
      } catch (IOException taken) {
        last = taken;
      }
    }
    throw new IllegalStateException("No free port from " + FIRST + " to " + (END - 1), last);
  }
}
