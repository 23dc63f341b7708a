package dev.usher.token.internal.mail;

import dev.failsafe.RetryPolicy;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Digests;
import dev.usher.internal.Retries;
import dev.usher.internal.Stopwatch;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.internal.mail.MailServer.Arrivals;
import dev.usher.token.internal.mail.MailServer.Reader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One login's wait for its messages, from before its first request. It is for one thread. No word
 * of a message is ever put in an error, which a model may read.
 */
public final class ExpectedMail implements AutoCloseable {
  private static final Duration PACE = Duration.ofMillis(300);

  /** What can be taken from a message. */
  public enum Part {
    CODE,
    LINK
  }

  /** What was taken. */
  public record Found(Part part, Secret value) {}

  private record Candidate(ReceivedMail mail, Found found) {}

  private final MailboxSpec spec;
  private final Reader reader;
  private final Predicate<String> leadsHome;
  private final Predicate<String> claim;
  private final Map<ReceivedMail, MailText> unused = new LinkedHashMap<>();
  private final Set<String> passedOver = new TreeSet<>();
  private final Stopwatch sincePoll = new Stopwatch();
  private @Nullable Arrivals arrivals;
  private @Nullable UsherException unreadable;
  private @Nullable Stopwatch waiting;
  private boolean hasCandidate;

  /**
   * Notes where the mailbox stands. If it cannot be read, that is thrown only when a message is
   * wanted: many apps ask for one only now and then.
   *
   * @param leadsHome whether a link may be followed
   * @param claim takes a message's digest, and says whether no other login has used it
   */
  public ExpectedMail(
      MailboxSpec spec,
      Account account,
      Supplier<MailServer.Trust> trust,
      Redactor redactor,
      Predicate<String> leadsHome,
      Predicate<String> claim) {
    String address = spec.address().isEmpty() ? account.username() : spec.address();
    if (spec.server().isShared() && !address.contains("@")) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The user name of %s is not a mail address. Give the mailbox the address that the app writes to."
              .formatted(account));
    }
    this.spec = spec;
    this.leadsHome = leadsHome;
    this.claim = claim;
    reader = new Reader(account, address, trust, redactor);
    try {
      arrivals = spec.server().watch(reader);
    } catch (UsherException e) {
      unreadable = e;
    }
  }

  /** Waits for the next message that has this part. */
  public Secret await(Part part) {
    RetryPolicy<Optional<Found>> untilFound =
        RetryPolicy.<Optional<Found>>builder()
            .handleIf((found, failure) -> failure == null && found.isEmpty())
            .withDelay(PACE)
            .withMaxRetries(-1)
            .build();
    return Retries.get(untilFound, "waiting for mail", () -> poll(List.of(part)))
        .orElseThrow()
        .value();
  }

  /**
   * Looks for a message, and does not wait. A candidate is taken at the look after the one that
   * found it, so that a second on its heels is noticed.
   *
   * @param wanted what would do, the better first
   * @throws UsherException {@code timed_out} once the mailbox's timeout has passed since the first
   *     look; {@code conflict} if there is more than one candidate
   */
  public Optional<Found> poll(List<Part> wanted) {
    if (arrivals == null) {
      throw Objects.requireNonNull(unreadable);
    }
    if (waiting == null) {
      waiting = new Stopwatch();
    } else if (!sincePoll.isPast(PACE)) {
      return Optional.empty();
    }
    arrivals.next().forEach(this::admit);
    sincePoll.restart();
    List<Candidate> candidates = new ArrayList<>();
    unused.forEach(
        (mail, text) ->
            read(text, wanted).forEach(found -> candidates.add(new Candidate(mail, found))));
    if (candidates.isEmpty()) {
      if (waiting.isPast(spec.timeout())) {
        throw timedOut(wanted);
      }
      return Optional.empty();
    }
    if (!hasCandidate) {
      hasCandidate = true;
      return Optional.empty();
    }
    return take(candidates);
  }

  private void admit(ReceivedMail mail) {
    if (mail.isOversized()) {
      passedOver.add("was larger than 1 MiB");
    } else if (!mail.recipients().isEmpty()
        && mail.recipients().stream().noneMatch(reader.address()::equalsIgnoreCase)) {
      passedOver.add("was for another address");
    } else if (!spec.isFromSender(mail)) {
      passedOver.add("had another sender");
    } else if (!spec.hasSubject(mail)) {
      passedOver.add("had another subject");
    } else {
      unused.put(mail, MailText.of(mail));
    }
  }

  private List<Found> read(MailText text, List<Part> wanted) {
    for (Part part : wanted) {
      Set<String> values =
          part == Part.CODE
              ? MailedCodes.in(text, spec.pattern())
              : MailedLinks.in(text, spec.pattern(), leadsHome);
      // A pattern that describes the link finds it as a code too.
      Predicate<String> usable =
          part == Part.CODE
              ? code -> !wanted.contains(Part.LINK) || !code.contains("/")
              : leadsHome;
      List<Found> found =
          values.stream().filter(usable).map(value -> new Found(part, Secret.of(value))).toList();
      if (!found.isEmpty()) {
        return found;
      }
      passedOver.add(
          part == Part.CODE
              ? "had no code"
              : values.isEmpty()
                  ? "had no login link"
                  : "had a link only to an origin that is not the env's");
    }
    return List.of();
  }

  private Optional<Found> take(List<Candidate> candidates) {
    if (candidates.stream().map(Candidate::found).distinct().count() > 1) {
      throw new UsherException(
          ErrorCode.CONFLICT,
          "More than one code or link came for %s, in %d message(s), and they cannot be told apart. None was tried. Give the mailbox a from, subject or pattern, or give each app an address of its own."
              .formatted(
                  reader.address(), candidates.stream().map(Candidate::mail).distinct().count()));
    }
    hasCandidate = false;
    candidates.forEach(candidate -> unused.remove(candidate.mail()));
    Candidate first = candidates.get(0);
    if (!claim.test(Digests.of(spec.server().toString(), reader.address(), first.mail().id()))) {
      passedOver.add("was used by another login");
      return Optional.empty();
    }
    waiting = null;
    passedOver.clear();
    Secret value = first.found().value();
    reader.redactor().add(value);
    if (first.found().part() == Part.LINK) {
      MailedLinks.tokens(value.reveal()).forEach(token -> reader.redactor().add(Secret.of(token)));
    }
    return Optional.of(first.found());
  }

  private UsherException timedOut(List<Part> wanted) {
    String what =
        wanted.stream()
            .map(part -> part.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(" or "));
    String advice =
        passedOver.isEmpty()
            ? "Nothing came. Check that the app sends to that address and server, or raise the mailbox's timeout."
            : "What came %s. Check the mailbox's address, from, subject and pattern."
                .formatted(String.join(", or ", passedOver));
    return new UsherException(
        ErrorCode.TIMED_OUT,
        "No message with a login %s for %s reached %s within %d s. %s"
            .formatted(what, reader.address(), spec.server(), spec.timeout().toSeconds(), advice));
  }

  @Override
  public void close() {
    if (arrivals != null) {
      arrivals.close();
    }
  }
}
