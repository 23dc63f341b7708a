package dev.usher.adapters;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.internal.file.YamlAdapter;
import dev.usher.adapters.internal.source.SourceSyntax;
import dev.usher.adapters.internal.template.OsVariables;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.adapters.internal.yaml.YamlReader;
import dev.usher.internal.Library;
import dev.usher.internal.TextFiles;
import dev.usher.token.CredentialSource;
import dev.usher.token.FrontendAdapter;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Loads adapters from YAML files.
 *
 * <pre>{@code
 * FrontendAdapter shop = Adapters.load(Path.of("usher.yaml"));
 * }</pre>
 *
 * <p>Loading checks the whole file, and reads no credential and sends no request. Trust a file as
 * you would a script: at a login it can run a command, and send a password where it likes.
 */
public final class Adapters {
  private static final int MAX_BYTES = 1 << 20;
  private static final String CLASS_PATH = "classpath:";

  private Adapters() {}

  /**
   * Loads a file of up to 1 MiB, in UTF-8 or UTF-16. The adapter is immutable and thread-safe.
   *
   * @throws UsherException {@code invalid_config}, with the file, line and key of the mistake
   */
  public static FrontendAdapter load(Path file) {
    return loader().load(file);
  }

  /** The {@code usher.yaml} in a folder, or else in the nearest folder above it that has one. */
  public static Optional<Path> nearest(Path folder) {
    return Stream.iterate(folder.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
        .map(each -> each.resolve("usher.yaml"))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** Starts a loader, for files that need variables or credential sources of the caller's. */
  public static Loader loader() {
    return new Loader();
  }

  /** Loads files with the caller's additions. It is not thread-safe. */
  public static final class Loader {
    private final Map<String, Function<String, CredentialSource>> sources = new HashMap<>();
    private final Map<String, String> apps = new HashMap<>();
    private OsVariables os = OsVariables.PROCESS;

    private Loader() {
      Library.require(Library.JACKSON, Library.JACKSON_CORE, Library.OKHTTP);
    }

    /**
     * Lays variables over the process's environment, for <code>${os.NAME}</code>, {@code env:NAME}
     * and commands. This is how a test passes in the URL of a server that it has started.
     */
    public Loader environment(Map<String, String> variables) {
      os = os.with(variables);
      return this;
    }

    /**
     * Adds a kind of credential source, or replaces a built-in one. With the scheme {@code vault},
     * the file's {@code vault:shop/alice} becomes {@code factory.apply("shop/alice")}. The factory
     * is called at load, so leave the reading to the source that it returns.
     */
    public Loader source(String scheme, Function<String, CredentialSource> factory) {
      if (!scheme.matches("[A-Za-z][\\w+.-]*")) {
        throw new UsherException(
            ErrorCode.INVALID_ARGUMENT, "A scheme is one word with no colon, such as vault.");
      }
      sources.put(scheme, factory);
      return this;
    }

    /**
     * Replaces the {@code app} URL of one of the file's envs, as for a server on a random port.
     * What the file derives from <code>${app}</code> follows it.
     */
    public Loader app(String env, String url) {
      apps.put(env, url);
      return this;
    }

    /** Loads a file, as {@link Adapters#load(Path)} does. */
    public FrontendAdapter load(Path file) {
      String text = TextFiles.read(file, MAX_BYTES, ErrorCode.INVALID_CONFIG);
      return load(text, file.toString(), Objects.requireNonNull(file.toAbsolutePath().getParent()));
    }

    /**
     * Loads a file by its path or, as {@code classpath:NAME}, from a class loader. Paths in a file
     * that is inside a jar start at the working folder.
     */
    public FrontendAdapter load(String location, ClassLoader classes) {
      if (!location.startsWith(CLASS_PATH)) {
        return load(Path.of(location));
      }
      URL found = classes.getResource(location.replaceFirst(CLASS_PATH + "/?", ""));
      if (found == null) {
        throw new UsherException(
            ErrorCode.INVALID_CONFIG, location + " does not exist. Check the name.");
      }
      try (InputStream in = found.openStream()) {
        if (found.getProtocol().equals("file")) {
          return load(Path.of(found.toURI()));
        }
        String text = TextFiles.read(in, location, MAX_BYTES, ErrorCode.INVALID_CONFIG);
        return load(text, location, Path.of("").toAbsolutePath());
      } catch (IOException | URISyntaxException e) {
        throw new UsherException(ErrorCode.INVALID_CONFIG, location + " cannot be read: " + e, e);
      }
    }

    private FrontendAdapter load(String text, String name, Path folder) {
      Node root = YamlReader.read(text, name);
      for (Map.Entry<String, String> app : apps.entrySet()) {
        root = root.replacing(List.of("envs", app.getKey(), "app"), app.getValue());
      }
      return new YamlAdapter(root, new SourceSyntax(folder, os, Map.copyOf(sources)));
    }
  }
}
