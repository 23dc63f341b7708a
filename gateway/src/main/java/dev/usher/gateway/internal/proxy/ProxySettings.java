package dev.usher.gateway.internal.proxy;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * How the proxy runs.
 *
 * @param publicAddress where people and agents reach it, if not where it listens
 * @param source the local address that it connects from, if not the system's choice
 */
public record ProxySettings(
    InetSocketAddress listenOn,
    @Nullable URI publicAddress,
    @Nullable InetAddress source,
    AddressPolicy policy) {}
