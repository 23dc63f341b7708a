package dev.usher.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.net.URL;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The libraries whose version a host's build may choose, each with the oldest that Usher is tested
 * on. A version is read from the name of the jar that supplies a class, so no class is loaded, and
 * a relocated copy in another jar does not count. A jar with no such name is taken to be new
 * enough.
 */
public enum Library {
  JACKSON("jackson-databind", "2.15", "com/fasterxml/jackson/databind/JsonNode"),
  JACKSON_CORE("jackson-core", "2.15", "com/fasterxml/jackson/core/JsonParser"),
  OKHTTP("okhttp", "4.12", "okhttp3/OkHttpClient"),
  GSON("gson", "2.10.1", "com/google/gson/Gson"),
  JETTY("jetty-server", "12.0", "org/eclipse/jetty/server/Server"),
  JSOUP("jsoup", "1.15.3", "org/jsoup/Jsoup"),
  NIMBUS("nimbus-jose-jwt", "9.24.4", "com/nimbusds/jwt/JWT");

  private final String artifact;
  private final String floor;
  private final String classFile;

  Library(String artifact, String floor, String type) {
    this.artifact = artifact;
    this.floor = floor;
    classFile = type + ".class";
  }

  /** Fails with {@code invalid_config} if one of these is missing, or is below its floor. */
  public static void require(Library... libraries) {
    for (Library library : libraries) {
      library.requireIn(Library.class.getClassLoader());
    }
  }

  void requireIn(ClassLoader classes) {
    Optional<String> fault =
        classes.getResource(classFile) == null
            ? Optional.of(
                "Usher needs %s %s or newer. Add it to your build.".formatted(artifact, floor))
            : tooOld(classes);
    if (fault.isPresent()) {
      throw new UsherException(ErrorCode.INVALID_CONFIG, fault.get());
    }
  }

  /** Blames a missing class or method on a library that is too old, if one is. */
  public static UsherException explain(LinkageError error) {
    String fault =
        Stream.of(values())
            .flatMap(library -> library.tooOld(Library.class.getClassLoader()).stream())
            .findFirst()
            .orElse(
                "A library is missing or too old (" + error + "). Check your build's versions.");
    return new UsherException(ErrorCode.INVALID_CONFIG, fault, error);
  }

  private Optional<String> tooOld(ClassLoader classes) {
    Pattern jarName = Pattern.compile("/" + artifact + "-(\\d{1,9}(?:\\.\\d{1,9})*)[^/]*\\.jar!");
    return Optional.ofNullable(classes.getResource(classFile))
        .map(URL::toString)
        .map(jarName::matcher)
        .filter(Matcher::find)
        .map(name -> name.group(1))
        .filter(version -> Arrays.compare(numbers(version), numbers(floor)) < 0)
        .map(
            version ->
                "Usher needs %s %s or newer, but the class path has %s. Raise it in your build."
                    .formatted(artifact, floor, version));
  }

  private static int[] numbers(String version) {
    return Stream.of(version.split("\\.")).mapToInt(Integer::parseInt).toArray();
  }
}
