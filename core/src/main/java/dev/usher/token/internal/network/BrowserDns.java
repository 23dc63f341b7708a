package dev.usher.token.internal.network;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import okhttp3.Dns;

/**
 * Looks names up as Chromium does: all of {@code *.localhost} is this machine, and no resolver is
 * asked.
 */
public final class BrowserDns implements Dns {
  public static final BrowserDns INSTANCE = new BrowserDns();

  private BrowserDns() {}

  @Override
  @SuppressWarnings("AddressSelection") // Both are literals, and both are wanted.
  public List<InetAddress> lookup(String host) throws UnknownHostException {
    return host.matches("(.+\\.)?localhost\\.?")
        ? List.of(InetAddress.getByName("127.0.0.1"), InetAddress.getByName("::1"))
        : Dns.SYSTEM.lookup(host);
  }
}
