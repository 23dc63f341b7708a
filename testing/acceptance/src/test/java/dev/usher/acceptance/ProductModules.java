package dev.usher.acceptance;

import static com.tngtech.archunit.base.DescribedPredicate.describe;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.usher.testing.Checkout;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The product's modules and their classes, read from the root POM and the source folders. */
final class ProductModules {
  static final List<String> ORDER = new ArrayList<>();

  /** The module of each top-level class. */
  static final Map<String, String> MODULE_BY_CLASS = new TreeMap<>();

  static {
    try {
      Pattern.compile("<module>(.+)</module>")
          .matcher(Files.readString(Checkout.path("pom.xml")))
          .results()
          .map(match -> match.group(1))
          .filter(module -> !module.startsWith("testing/"))
          .forEach(ORDER::add);
      for (String module : ORDER) {
        addClassesOf(module);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ProductModules() {}

  private static void addClassesOf(String module) throws IOException {
    Path sources = Checkout.path(module).resolve("src/main/java");
    if (Files.isDirectory(sources)) {
      try (Stream<Path> files = Files.walk(sources)) {
        files
            .map(file -> sources.relativize(file).toString().replace(File.separatorChar, '.'))
            .filter(name -> name.endsWith(".java") && !name.endsWith("-info.java"))
            .forEach(name -> MODULE_BY_CLASS.put(name.replaceFirst("\\.java$", ""), module));
      }
    }
  }

  /** Null for a class that is not the product's. */
  static String of(JavaClass type) {
    return MODULE_BY_CLASS.get(type.getName().replaceFirst("\\$.*", ""));
  }

  static JavaClasses classes() {
    return new ClassFileImporter()
        .importPackages("dev.usher")
        .that(describe("are the product's", type -> of(type) != null));
  }
}
