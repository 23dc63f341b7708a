/** The build adds an export of each package. Those named internal are still no part of the API. */
open module dev.usher.gateway {
  requires transitive dev.usher.core;
  requires com.github.benmanes.caffeine;
  requires com.google.crypto.tink;
  requires org.apache.commons.codec;
  requires org.bouncycastle.pkix;
  requires org.bouncycastle.provider;
  requires org.eclipse.jetty.proxy;
  requires org.eclipse.jetty.websocket.server;
  requires org.slf4j;
}
