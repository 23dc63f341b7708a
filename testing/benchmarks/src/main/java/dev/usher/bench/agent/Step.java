package dev.usher.bench.agent;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One thing that a hand does.
 *
 * @param text a path, what to enter, or a file
 * @param points x and y of each place in the view that it needs
 */
record Step(Kind kind, Optional<Element> element, String text, List<Integer> points) {
  enum Kind {
    OPEN,
    CLICK,
    HOVER,
    FILL,
    /** The page must see keys. */
    TYPE,
    /** A code editor must end up with the very text. */
    CODE,
    CHECK,
    UPLOAD,
    DOWNLOAD,
    DRAG,
    SCROLL_TO_END
  }

  static Step open(String path) {
    return new Step(Kind.OPEN, Optional.empty(), path, List.of());
  }

  static Step click(Element element) {
    return on(Kind.CLICK, element, "");
  }

  static Step fill(Element element, String text) {
    return on(Kind.FILL, element, text);
  }

  static Step upload(Element element, Path file) {
    return on(Kind.UPLOAD, element, file.toString());
  }

  static Step drag(Element element, int x, int y) {
    return new Step(Kind.DRAG, Optional.of(element), "", List.of(x, y));
  }

  static Step on(Kind kind, Element element, String text) {
    return new Step(kind, Optional.of(element), text, List.of());
  }

  static Step of(Kind kind, Integer... points) {
    return new Step(kind, Optional.empty(), "", List.of(points));
  }

  int toX() {
    return points.get(points.size() - 2);
  }

  int toY() {
    return points.get(points.size() - 1);
  }
}
