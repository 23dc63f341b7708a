package dev.usher.bench.agent;

import java.io.IOException;

/**
 * A job in an app.
 *
 * @param statement what a user would ask for. A script may search a page only for its words.
 */
record Task(String name, String statement, Script script) {
  /** Sets the scene through the app's API, does the job, and has the API confirm it. */
  interface Script {
    void run(Contender agent, AppApi api) throws IOException, InterruptedException;
  }

  static void expect(Object found, Object wanted) throws IOException {
    if (!found.equals(wanted)) {
      throw new IOException("the app has <%s>, not <%s>".formatted(found, wanted));
    }
  }
}
