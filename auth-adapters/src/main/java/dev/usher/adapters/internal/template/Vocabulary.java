package dev.usher.adapters.internal.template;

import dev.usher.adapters.internal.yaml.Node;
import dev.usher.adapters.internal.yaml.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The variables that one file defines and uses. A use may come before its definition, so they are
 * compared once the whole file has been read.
 */
public final class Vocabulary {
  public static final String OS = "os.";
  static final String SECRET = "secret.";

  /** Starts a variable that is the base64 of others, joined by colons. */
  static final String BASE64 = "base64:";

  private static final List<String> CREDENTIALS =
      List.of("password", "totp", "mail.code", "mail.link");
  private static final List<String> PER_ATTEMPT =
      List.of("random", "pkce.challenge", "pkce.verifier");
  private static final List<String> BUILT_IN =
      Stream.of(List.of("env", "username"), UrlPart.VARIABLES, CREDENTIALS, PER_ATTEMPT)
          .flatMap(List::stream)
          .toList();

  /** Where a template is used, which decides the variables that it may have. */
  public enum Place {
    /** Part of a request: any. */
    REQUEST,
    /** Compared with a response: no credential. */
    RESPONSE,
    /**
     * Made to be saved: a credential only in base64, for apps that keep HTTP Basic's in the page.
     */
    KEPT,
    /** Part of the finished login: no credential, and nothing that ends with the attempt. */
    RESULT
  }

  private final Map<TemplateParser, Place> uses = new LinkedHashMap<>();
  private final Map<String, Node> envVariables = new LinkedHashMap<>();
  private final Set<String> usedByEnvs = new HashSet<>();
  private final Set<String> saved = new TreeSet<>();
  private final Set<String> secrets = new TreeSet<>();
  private final List<Template> urls = new ArrayList<>();

  public static boolean isCredential(String name) {
    return CREDENTIALS.contains(name) || name.startsWith(SECRET);
  }

  static String withoutRawPrefix(String name) {
    return name.startsWith(JsonTemplate.RAW) ? name.substring(JsonTemplate.RAW.length()) : name;
  }

  /** The plain names that a variable, as it is written, stands on. */
  public static Stream<String> namesIn(String written) {
    return written.startsWith(BASE64)
        ? Arrays.stream(written.substring(BASE64.length()).split(":", -1))
        : Stream.of(withoutRawPrefix(written));
  }

  /** A parser whose templates {@link #check} will cover. */
  public TemplateParser templates(Place place) {
    TemplateParser templates = new TemplateParser();
    uses.put(templates, place);
    return templates;
  }

  /** Notes a URL that the file sends requests to. */
  public Template destination(Template url) {
    urls.add(url);
    return url;
  }

  public List<Template> destinations() {
    return List.copyOf(urls);
  }

  public void defineSaved(String name, Node at) {
    saved.add(newName(name, at));
  }

  public void defineForEnv(String name, Node at) {
    if (saved.contains(newName(name, at))) {
      throw at.error("is also the name of a saved value. Rename one of the two.");
    }
    envVariables.putIfAbsent(name, at);
  }

  public void defineSecret(String name) {
    secrets.add(SECRET + name);
  }

  public void usedByEnv(String name) {
    usedByEnvs.add(name);
  }

  public boolean isDefined(String name) {
    return BUILT_IN.contains(name) || name.startsWith(OS) || ownNames().contains(name);
  }

  /** Those of the names that are saved values. */
  public Set<String> savedAmong(Set<String> names) {
    Set<String> both = new TreeSet<>(names);
    both.retainAll(saved);
    return both;
  }

  private static String newName(String name, Node at) {
    if (BUILT_IN.contains(name)) {
      throw at.error("is the name of a built-in variable. Choose another.");
    }
    if (!name.matches("[\\p{L}\\p{N}_-]+")) {
      throw at.error("is not a valid variable name. Use letters, digits, _ and -.");
    }
    return name;
  }

  private List<String> ownNames() {
    return Stream.of(saved, envVariables.keySet(), secrets).flatMap(Set::stream).toList();
  }

  /** Refuses unknown or misplaced variables, and keys of an env that look like misspellings. */
  public void check(List<String> envKeys) {
    Set<String> known = new TreeSet<>(BUILT_IN);
    known.addAll(ownNames());
    Set<String> used = new HashSet<>(usedByEnvs);
    uses.forEach(
        (templates, place) -> {
          used.addAll(templates.names());
          templates.all().forEach(template -> check(template, place, known));
        });
    envVariables.forEach(
        (name, node) -> {
          if (!used.contains(name) && Spelling.nearest(name, envKeys).isPresent()) {
            throw node.error("is a variable that nothing uses. " + Spelling.advice(name, envKeys));
          }
        });
  }

  private static void check(Template template, Place place, Set<String> known) {
    for (String written : template.names()) {
      namesIn(written).forEach(name -> check(name, written, template, place, known));
    }
  }

  private static void check(
      String name, String written, Template template, Place place, Set<String> known) {
    boolean takesCredential =
        place == Place.REQUEST || (place == Place.KEPT && written.startsWith(BASE64));
    String problem = "";
    if (!known.contains(name) && !(name.startsWith(OS) && name.length() > OS.length())) {
      problem = "is an unknown variable. " + Spelling.advice(name, known);
    } else if (!takesCredential && isCredential(name)) {
      problem = "may be used only in a request: a credential is never stored or injected.";
    } else if (place == Place.RESULT && PER_ATTEMPT.contains(name)) {
      problem = "exists only while the steps run. Use a saved value here.";
    }
    if (!problem.isEmpty()) {
      throw template.position().error("${" + written + "} " + problem);
    }
  }
}
