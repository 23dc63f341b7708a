package dev.usher.token.internal.mail;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Finds the login link in a message, among its logo, footer and "this was not me" links. */
final class MailedLinks {
  /** A run that is too long, or too mixed, to be a word. */
  private static final Pattern TOKEN = Pattern.compile("[\\w-]{10,}|(?<==)\\d{6,}");

  /** Following one of these would do something else, which may not be undone. */
  private static final Pattern OTHER_DEED =
      Pattern.compile(
          "(?i)unsubscri|opt.?out|preferences|reset|forgot|(not|n.t) (me|you\\b|request)|revoke|report|deny|"
              + "decline|reject|cancel|delete|\\b(un|b)?lock\\b|(log|sign).?out|\\bview\\b.{0,30}browser|abbestell|désabonn");

  private static final Pattern LOGS_IN =
      Pattern.compile(
          "(?i)(log|sign).?(me )?[io]n|magic|verif|confirm|auth|\\bott\\b|anmeld|connexion|sesi[oó]n");

  private MailedLinks() {}

  /** The links that are likeliest, wherever they lead. */
  static Set<String> in(MailText mail, @Nullable Pattern given, Predicate<String> leadsHome) {
    TreeMap<Integer, Set<String>> byRank = new TreeMap<>();
    mail.links()
        .forEach(
            (link, words) -> {
              HttpUrl url = HttpUrl.parse(link);
              if (url == null || !url.username().isEmpty() || !url.password().isEmpty()) {
                return;
              }
              String says = words + " " + url.encodedPath();
              boolean fits =
                  given != null
                      ? given.matcher(link).find()
                      : !tokens(link).isEmpty() && !OTHER_DEED.matcher(says).find();
              if (fits) {
                int rank =
                    (leadsHome.test(url.toString()) ? 2 : 0)
                        + (given == null && LOGS_IN.matcher(says).find() ? 1 : 0);
                byRank.computeIfAbsent(rank, unused -> new HashSet<>()).add(url.toString());
              }
            });
    return byRank.isEmpty() ? Set.of() : byRank.lastEntry().getValue();
  }

  /** The parts of a link that could be its secret. */
  static List<String> tokens(String link) {
    String rest = link.replaceFirst("^\\w+://[^/?#]*", "").replaceAll("[?&]utm_\\w+=[^&#]*", "");
    return TOKEN
        .matcher(rest)
        .results()
        .map(MatchResult::group)
        .filter(
            run ->
                run.chars().anyMatch(Character::isDigit)
                    || (run.length() >= 16
                        && run.chars().filter(Character::isUpperCase).count() > 3))
        .toList();
  }
}
