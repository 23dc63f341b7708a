package dev.usher.springboot.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.token.FrontendAdapter;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.core.env.Environment;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.function.SingletonSupplier;

/** Loads the adapter that the properties describe. */
record ConfiguredAdapter(UsherProperties properties, Environment environment, ClassLoader loader) {
  private static final String PORT = "local.server.port";
  private static final String PORT_PLACEHOLDER = "${" + PORT + "}";

  /** The file's place, unless it is neither named nor found. */
  static Optional<String> location(Environment environment, ClassLoader loader) {
    return Optional.ofNullable(environment.getProperty("usher.adapter"))
        .filter(named -> !named.isBlank())
        .or(
            () ->
                Optional.ofNullable(loader.getResource("usher.yaml"))
                    .map(url -> "classpath:usher.yaml"))
        .or(() -> Adapters.nearest(Path.of("")).map(Object::toString));
  }

  /**
   * Beans are made before the server has its port. An adapter that needs the port is checked now,
   * with a made-up one, and loaded in earnest when it is first used.
   */
  FrontendAdapter load() {
    FrontendAdapter early = loadFor("1");
    boolean needsPort =
        properties.localEnv() != null
            || properties.variables().values().stream().anyMatch(v -> v.contains(PORT_PLACEHOLDER));
    if (!needsPort) {
      return early;
    }
    Supplier<FrontendAdapter> real = SingletonSupplier.of(() -> loadFor(port()));
    return (FrontendAdapter)
        Proxy.newProxyInstance(
            FrontendAdapter.class.getClassLoader(),
            new Class<?>[] {FrontendAdapter.class},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "name", "toString" -> early.name();
                  case "hashCode" -> System.identityHashCode(proxy);
                  case "equals" -> proxy == arguments[0];
                  default -> ReflectionUtils.invokeMethod(method, real.get(), arguments);
                });
  }

  private String port() {
    String port = environment.getProperty(PORT);
    if (port == null) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The adapter needs this application's port, but its server is not running. In a test, use"
              + " @SpringBootTest(webEnvironment = RANDOM_PORT).");
    }
    return port;
  }

  private FrontendAdapter loadFor(String port) {
    Map<String, String> variables = new HashMap<>(properties.variables());
    variables.replaceAll((name, value) -> value.replace(PORT_PLACEHOLDER, port));
    Adapters.Loader adapters = Adapters.loader().environment(variables);
    if (properties.localEnv() != null) {
      adapters.app(properties.localEnv(), ownUrl(port));
    }
    return adapters.load(location(environment, loader).orElse("classpath:usher.yaml"), loader);
  }

  private String ownUrl(String port) {
    boolean hasKeys =
        environment.containsProperty("server.ssl.key-store")
            || environment.containsProperty("server.ssl.bundle")
            || environment.containsProperty("server.ssl.certificate");
    boolean tls = environment.getProperty("server.ssl.enabled", Boolean.class, hasKeys);
    String path =
        environment.getProperty(
            "server.servlet.context-path", environment.getProperty("spring.webflux.base-path", ""));
    return (tls ? "https" : "http")
        + "://localhost:"
        + port
        + ("/" + path + "/").replaceAll("/+", "/").replaceFirst("/$", "");
  }
}
