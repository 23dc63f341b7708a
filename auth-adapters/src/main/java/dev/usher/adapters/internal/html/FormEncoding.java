package dev.usher.adapters.internal.html;

import dev.usher.token.Request;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** Writes a form's fields as a browser does, in the form's character set. */
record FormEncoding(Charset charset) {
  /** One name and value. A file field never has a file. */
  record Field(String name, String value, boolean isFile) {}

  /** The fields as a query, or as the default kind of body. */
  String urlEncoded(List<Field> fields) {
    return fields.stream()
        .map(field -> urlEncoded(field.name()) + "=" + urlEncoded(field.value()))
        .collect(Collectors.joining("&"));
  }

  String urlEncoded(String text) {
    return URLEncoder.encode(sendable(text), charset);
  }

  /** Gives a POST the body that this {@code enctype} asks for. */
  Request withBody(Request post, String enctype, List<Field> fields) {
    return switch (enctype) {
      case "multipart/form-data" -> {
        String boundary = "----" + UUID.randomUUID();
        yield post.body(enctype + "; boundary=" + boundary, multipart(fields, boundary), charset);
      }
      case "text/plain" ->
          post.body(
              enctype,
              fields.stream()
                  .map(field -> sendable(field.name() + "=" + field.value() + "\n"))
                  .collect(Collectors.joining()),
              charset);
      default -> post.body("application/x-www-form-urlencoded", urlEncoded(fields));
    };
  }

  private String multipart(List<Field> fields, String boundary) {
    StringBuilder body = new StringBuilder();
    for (Field field : fields) {
      String name = sendable(field.name()).replace("\r\n", "%0D%0A").replace("\"", "%22");
      body.append("--%s\r\nContent-Disposition: form-data; name=\"%s\"".formatted(boundary, name))
          .append(field.isFile() ? "; filename=\"\"\r\nContent-Type: application/octet-stream" : "")
          .append("\r\n\r\n")
          .append(sendable(field.value()))
          .append("\r\n");
    }
    return body.append("--").append(boundary).append("--\r\n").toString();
  }

  /** Lines end in CRLF, and a character that the set lacks goes as its HTML reference. */
  private String sendable(String text) {
    CharsetEncoder encoder = charset.newEncoder();
    return text.replaceAll("\r\n|\r|\n", "\r\n")
        .codePoints()
        .mapToObj(
            c -> encoder.canEncode(Character.toString(c)) ? Character.toString(c) : "&#" + c + ";")
        .collect(Collectors.joining());
  }
}
