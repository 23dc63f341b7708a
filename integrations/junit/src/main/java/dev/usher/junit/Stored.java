package dev.usher.junit;

import org.junit.jupiter.api.extension.ExtensionContext;

/** What a JUnit store closes: JUnit before 5.13 looks for one interface, and later the other. */
@SuppressWarnings("deprecation")
interface Stored extends AutoCloseable, ExtensionContext.Store.CloseableResource {
  @Override
  void close();
}
