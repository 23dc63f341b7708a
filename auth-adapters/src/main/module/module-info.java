/** The build adds an export of each package. Those named internal are still no part of the API. */
open module dev.usher.adapters {
  requires transitive dev.usher.core;
  requires okio;
  requires org.jsoup;
  requires org.slf4j;
  requires org.snakeyaml.engine;
}
