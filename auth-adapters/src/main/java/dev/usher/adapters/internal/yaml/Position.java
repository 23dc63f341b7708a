package dev.usher.adapters.internal.yaml;

import dev.usher.ErrorCode;
import dev.usher.UsherException;

/**
 * Where a value is written.
 *
 * @param path the keys that lead to it, such as {@code login.password.then[2]}; items count from 1
 */
public record Position(String file, int line, String path) {
  Position atLine(int otherLine) {
    return new Position(file, otherLine, path);
  }

  Position key(String key, int keyLine) {
    return new Position(file, keyLine, path.isEmpty() ? key : path + "." + key);
  }

  Position item(int number, int itemLine) {
    return new Position(file, itemLine, path + "[" + number + "]");
  }

  /** The error for a mistake here. Do not quote a value that could be a secret. */
  public UsherException error(String problem) {
    return new UsherException(ErrorCode.INVALID_CONFIG, this + ": " + problem);
  }

  @Override
  public String toString() {
    return file + ":" + line + (path.isEmpty() ? "" : ": " + path);
  }
}
