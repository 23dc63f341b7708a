package dev.usher.cli.internal.call;

import dev.usher.cli.internal.supervisor.Supervisor;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/**
 * One command, and what it would have started a server with.
 *
 * @param words the tool's name and its arguments; none to list the tools
 * @param options the server's options that were given, with absolute paths
 * @param variables its environment, as {@code NAME=value}
 * @param adapter the path of the adapter file that it would use, or empty text
 * @param program names the build of Usher
 */
record CallRequest(
    List<String> words,
    List<String> options,
    List<String> variables,
    String adapter,
    String program) {

  static CallRequest here(List<String> words, List<String> options, String adapter) {
    List<String> variables = new ArrayList<>();
    System.getenv().forEach((name, value) -> variables.add(String.join("=", name, value)));
    return new CallRequest(words, options, variables, adapter, Supervisor.classPath());
  }

  static CallRequest readFrom(SocketChannel socket) throws IOException {
    List<List<String>> rows = CallWire.read(socket);
    return new CallRequest(
        rows.get(0), rows.get(1), rows.get(2), rows.get(3).get(0), rows.get(3).get(1));
  }

  void writeTo(SocketChannel socket) throws IOException {
    CallWire.write(socket, List.of(words, options, variables, List.of(adapter, program)));
  }

  @Override
  public String toString() {
    return "CallRequest";
  }
}
