package dev.usher.bench.crowd;

import java.io.IOException;
import java.util.List;

/** Logged-in sessions in processes of their own, so that their memory can be told apart. */
interface Crowd {
  /** Opens that many more at once, and returns when each shows the logged-in element. */
  void open(int sessions) throws Exception;

  List<ProcessHandle> processes() throws IOException;

  void end() throws Exception;
}
