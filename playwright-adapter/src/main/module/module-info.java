/** The build adds an export of each package. Those named internal are still no part of the API. */
open module dev.usher.session {
  requires transitive com.microsoft.playwright;
  requires transitive dev.usher.core;
  requires com.github.benmanes.caffeine;
  requires com.google.gson;
  requires com.microsoft.playwright.driver;
  requires dev.failsafe.core;
  requires org.apache.commons.codec;
  requires org.bouncycastle.pkix;
  requires org.bouncycastle.provider;
  // Playwright is an automatic module, so it cannot bring in what its assertions throw.
  requires org.opentest4j;
  requires org.slf4j;
}
