package dev.usher.cli;

import dev.usher.examples.demo.DemoSite;
import dev.usher.testing.Ports;
import dev.usher.testing.UsherCli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Gives each test the demo shop, and the command in a folder that holds the shop's adapter. */
@Execution(ExecutionMode.CONCURRENT)
abstract class CliShopFixture {
  static final String BOBS_PASSWORD = "Kettle-Whistle-4";
  static final String JWT = "eyJ[\\w-]+\\.[\\w-]+\\.[\\w-]+";

  @TempDir Path folder;
  DemoSite shop;
  Path adapter;
  UsherCli usher;

  @BeforeEach
  void openShop() {
    shop = DemoSite.start(Ports.reserve());
    adapter = shop.writeAdapter(folder);
    usher = UsherCli.in(folder);
  }

  @AfterEach
  void closeShop() {
    shop.close();
  }

  void editAdapter(String from, String to) throws IOException {
    String text = Files.readString(adapter);
    if (!text.contains(from)) {
      throw new AssertionError("The adapter has no " + from);
    }
    Files.writeString(adapter, text.replace(from, to));
  }
}
