package dev.usher.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.adapters.Adapters;
import dev.usher.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds what japicmp cannot see to the last release: commands, flags, tools and adapter files. */
class ReleasedInterfaceTest {
  private static final Path RELEASED = Checkout.path("testing/acceptance/src/test/released");

  @Test
  void everyReleasedCallIsStillAccepted() throws Exception {
    List<String> released = Files.readAllLines(RELEASED.resolve("interface.txt"));
    Set<String> current = InterfaceListing.current();
    // The next release's list.
    Files.write(Checkout.path("testing/acceptance/target").resolve("interface.txt"), current);

    assertThat(released).hasSizeGreaterThan(200);
    assertThat(
            released.stream()
                .filter(fact -> !fact.contains(InterfaceListing.NEEDS) && !current.contains(fact)))
        .as("what has gone")
        .isEmpty();
    assertThat(
            current.stream()
                .filter(fact -> fact.contains(InterfaceListing.NEEDS) && !released.contains(fact))
                .filter(fact -> released.contains(fact.split(":", 2)[0] + ": exists")))
        .as("what has become required")
        .isEmpty();
  }

  @Test
  void everyReleasedAdapterFileStillLoads() throws IOException {
    Adapters.Loader loader = Adapters.loader().environment(Map.of("APP_URL", "http://localhost:1"));
    try (Stream<Path> files = Files.list(RELEASED.resolve("adapters"))) {
      assertThat(files)
          .hasSizeGreaterThan(4)
          .allSatisfy(file -> assertThat(loader.load(file).name()).isNotBlank());
    }
  }
}
