package dev.usher.desktop.internal.host;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.internal.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/**
 * Keeps the bot's browser from remembering what a person types, since the agent could have it shown
 * again. Chromium's policies would do this, but they are the machine's and need root.
 */
final class BrowserProfile {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> PASSWORD_FILES =
      List.of("Login Data", "Login Data For Account");

  private BrowserProfile() {}

  /** For a profile that no browser has open. */
  static void disableSaving(Path profile) throws IOException {
    Path folder = profile.resolve("Default");
    PrivateFiles.folder(folder);
    ObjectNode preferences = read(folder.resolve("Preferences"));
    preferences.put("credentials_enable_service", false);
    preferences.put("credentials_enable_autosignin", false);
    preferences.withObject("/profile").put("password_manager_leak_detection", false);
    preferences.withObject("/autofill").put("profile_enabled", false);
    preferences.withObject("/autofill").put("credit_card_enabled", false);
    PrivateFiles.write(folder.resolve("Preferences"), JSON.writeValueAsBytes(preferences));

    // An agent can turn a setting on again, but Chromium offers nothing that it cannot store.
    for (String name : PASSWORD_FILES) {
      Path file = folder.resolve(name);
      if (Files.isRegularFile(file)) {
        Files.move(file, folder.resolve(name + ".old"), StandardCopyOption.REPLACE_EXISTING);
      }
      Files.createDirectories(file);
    }
  }

  private static ObjectNode read(Path file) throws IOException {
    try {
      return Files.exists(file) && JSON.readTree(file.toFile()) instanceof ObjectNode saved
          ? saved
          : JSON.createObjectNode();
    } catch (JsonProcessingException damaged) {
      // Chromium would start afresh too.
      return JSON.createObjectNode();
    }
  }
}
