package dev.usher.session.internal.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The first line and headers of an HTTP/1 message. */
record HttpHead(String first, List<String> headers) {
  private static final int MAX_BYTES = 256 << 10;

  /** Reads no further than the empty line, so that the stream can be handed on. */
  static HttpHead read(InputStream in) throws IOException {
    StringBuilder text = new StringBuilder();
    while (text.length() < 4 || text.indexOf("\r\n\r\n", text.length() - 4) < 0) {
      int next = in.read();
      if (next < 0 || text.length() > MAX_BYTES) {
        throw new EOFException();
      }
      text.append((char) next);
    }
    List<String> lines = List.of(text.toString().split("\r\n", -1));
    return new HttpHead(lines.get(0), lines.subList(1, lines.size() - 2));
  }

  /** A word of the first line: the method, target and version, or the version and status. */
  String word(int index) {
    String[] words = first.split(" ", -1);
    return index < words.length ? words[index] : "";
  }

  Optional<String> header(String name) {
    return headers.stream()
        .filter(line -> is(line, name))
        .map(line -> line.substring(name.length() + 1).strip())
        .findFirst();
  }

  HttpHead without(String name) {
    return new HttpHead(first, headers.stream().filter(line -> !is(line, name)).toList());
  }

  HttpHead with(String name, String value) {
    return new HttpHead(
        first,
        Stream.concat(without(name).headers.stream(), Stream.of(name + ": " + value)).toList());
  }

  void write(OutputStream out) throws IOException {
    StringBuilder text = new StringBuilder(first).append("\r\n");
    headers.forEach(line -> text.append(line).append("\r\n"));
    out.write(text.append("\r\n").toString().getBytes(ISO_8859_1));
  }

  private static boolean is(String line, String name) {
    return line.regionMatches(true, 0, name + ":", 0, name.length() + 1);
  }

  @Override
  public String toString() {
    return "HttpHead";
  }
}
