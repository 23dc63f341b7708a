package dev.usher.junit;

import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Finds other libraries' extensions, without needing those libraries on the class path. */
final class ClassExtensions {
  private ClassExtensions() {}

  /** Those that annotations give to a test's class and the classes around it. */
  static Stream<Class<?>> of(ExtensionContext level) {
    Stream<Class<?>> own =
        level.getTestClass().stream()
            .flatMap(
                type ->
                    AnnotationSupport.findRepeatableAnnotations(type, ExtendWith.class).stream())
            .flatMap(extensions -> Stream.of(extensions.value()));
    return Stream.concat(own, level.getParent().stream().flatMap(ClassExtensions::of));
  }
}
