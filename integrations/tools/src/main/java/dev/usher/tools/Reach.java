package dev.usher.tools;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import okhttp3.HttpUrl;

/**
 * The sites and files that the host lets an agent reach.
 *
 * @param origins the allowlist; an empty one allows every http and https origin
 * @param uploadFolders real paths, with no link in them
 */
record Reach(Set<Origin> origins, List<Path> uploadFolders) {

  /** The URL in canonical form, so that the browser cannot read it another way than the check. */
  String url(String given, String currentUrl) {
    HttpUrl base = HttpUrl.parse(currentUrl);
    boolean relative = given.matches("(?s)[/?#.].*");
    HttpUrl url = base != null && relative ? base.resolve(given) : HttpUrl.parse(given);
    if (url == null) {
      boolean otherScheme = given.matches("(?is)\\s*(?!https?:|localhost:)[a-z][a-z-]*:.*");
      throw new UsherException(
          otherScheme ? ErrorCode.NOT_ALLOWED : ErrorCode.INVALID_ARGUMENT,
          "Only http and https URLs can be opened. Give one in full, as in https://example.com/.");
    }
    require(url.toString());
    return url.toString();
  }

  boolean allows(String url) {
    return origins.isEmpty() || Origin.parse(url).map(origins::contains).orElse(true);
  }

  void require(String url) {
    if (!allows(url)) {
      throw new UsherException(
          ErrorCode.NOT_ALLOWED,
          "%s is not an allowed origin. Navigate to one of %s, or tell the user."
              .formatted(Origin.of(url), origins));
    }
  }

  /** One answer for a file that is missing and one that is outside, so nothing can be probed. */
  Path upload(String given) {
    if (uploadFolders.isEmpty()) {
      throw new UsherException(
          ErrorCode.NOT_ALLOWED, "The host has named no folder for uploads. Tell the user.");
    }
    return uploadFolders.stream()
        .flatMap(folder -> realFile(folder, given).stream())
        .filter(file -> uploadFolders.stream().anyMatch(file::startsWith))
        .findFirst()
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.NOT_ALLOWED,
                    "There is no such file in the upload folders " + uploadFolders + "."));
  }

  private static List<Path> realFile(Path folder, String given) {
    try {
      Path file = folder.resolve(given).toRealPath();
      return Files.isRegularFile(file) ? List.of(file) : List.of();
    } catch (IOException | InvalidPathException e) {
      return List.of();
    }
  }
}
