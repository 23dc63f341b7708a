/** The build adds an export of each package. Those named internal are still no part of the API. */
open module dev.usher.core {
  requires transitive com.fasterxml.jackson.databind;
  requires transitive java.se;
  requires transitive okhttp3;
  requires transitive org.jspecify;
  requires com.github.benmanes.caffeine;
  requires com.google.crypto.tink;
  requires com.google.gson;
  requires com.google.zxing;
  requires com.nimbusds.jose.jwt;
  requires com.zaxxer.hikari;
  requires dev.failsafe.core;
  // Gson makes Playwright's option objects with it.
  requires jdk.unsupported;
  requires okio;
  requires org.apache.commons.codec;
  requires org.jsoup;
  requires org.slf4j;
  requires org.xerial.sqlitejdbc;

  uses dev.usher.token.internal.mail.ImapModule;
}
