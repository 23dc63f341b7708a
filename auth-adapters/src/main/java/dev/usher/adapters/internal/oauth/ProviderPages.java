package dev.usher.adapters.internal.oauth;

import dev.usher.adapters.internal.html.FetchedPage;
import dev.usher.adapters.internal.html.HtmlForm;
import dev.usher.adapters.internal.html.OnwardMove;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.token.Attempt;
import dev.usher.token.Flow;
import dev.usher.token.Response;
import dev.usher.token.Step;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jsoup.nodes.Element;

/**
 * Goes through an identity provider's redirects and forms until it is sent back to the client. It
 * knows no provider: it reads a form by its inputs, as a password manager does.
 */
final class ProviderPages implements Flow {
  private static final String TYPED =
      "input[name]:not([type=hidden], [type=submit], [type=checkbox], [type=radio], [disabled])";

  private static final String ENROLMENT = "img[id*=qr], img[class*=qr], a[href^=otpauth]";

  /**
   * What a page may ask for. It is taken to ask for the first of these that it has an input for.
   */
  private enum Question {
    CODE(
        "[autocomplete=one-time-code], [name~=(?i)^(t?otp|mfa|pass|auth|verification)?[_-]?code$],"
            + " [name~=(?i)^t?otp$]"),
    PASSWORD("[type=password]"),
    USERNAME("[autocomplete~=username], [type=email], [name~=(?i)user|login|email|identifier]");

    private final String input;

    Question(String input) {
      this.input = input;
    }

    Optional<Element> in(List<Element> inputs) {
      return inputs.stream()
          .filter(candidate -> candidate.is(input))
          .filter(candidate -> this != USERNAME || !candidate.is(PASSWORD.input))
          .findFirst();
    }

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Attempt attempt;
  private final String redirectUri;
  private final Function<Function<String, Optional<String>>, Step> sentBack;
  private final Set<Question> answered = EnumSet.noneOf(Question.class);

  /**
   * @param sentBack is given the parameters, by name, that the provider has for the client
   */
  ProviderPages(
      Attempt attempt,
      String redirectUri,
      Function<Function<String, Optional<String>>, Step> sentBack) {
    this.attempt = attempt;
    this.redirectUri = redirectUri;
    this.sentBack = sentBack;
  }

  @Override
  public Step next(Response response) {
    FetchedPage page = new FetchedPage(response);
    if (page.redirect().isPresent()) {
      return follow(page, new OnwardMove(page.redirect().get(), Optional.empty()));
    }
    if (response.status() >= 500) {
      return Step.unexpected();
    }
    Optional<OnwardMove> move = OnwardMove.of(page);
    if (move.isPresent()) {
      return follow(page, move.get());
    }
    if (!page.isHtml()) {
      return Step.unexpected();
    }
    if (answered.contains(Question.PASSWORD) && setsUp(page)) {
      return needsPerson(page);
    }
    List<Element> inputs = page.document().select(TYPED);
    for (Question question : Question.values()) {
      Optional<HtmlForm> form = formFor(question, inputs, page);
      boolean isProfile = question == Question.USERNAME && answered.contains(Question.PASSWORD);
      if (form.isPresent() && !isProfile) {
        return answer(question, form.get());
      }
    }
    return OnwardMove.withoutScripts(page)
        .map(offered -> follow(page, offered))
        .orElseGet(
            () ->
                response.status() == 200
                    ? needsPerson(page)
                    : Step.unexpected()
                        .because("It has no login form. Check the client and redirect URI."));
  }

  /**
   * Whether the page is for choosing a password or enrolling a second factor. It is not if it has a
   * login form, however many other forms stand beside that.
   */
  private static boolean setsUp(FetchedPage page) {
    List<Element> passwords =
        page.document().select(TYPED).stream()
            .filter(it -> it.is(Question.PASSWORD.input))
            .toList();
    if (passwords.isEmpty()) {
      return page.first(ENROLMENT).isPresent();
    }
    return passwords.stream()
        .flatMap(input -> HtmlForm.around(input, page).stream())
        .allMatch(ProviderPages::choosesPassword);
  }

  /** Login forms also say {@code new-password}, to keep browsers from filling them in. */
  private static boolean choosesPassword(HtmlForm form) {
    List<Element> inputs = form.controls(TYPED);
    return inputs.stream()
                .filter(it -> it.is(Question.PASSWORD.input) && !it.is(Question.CODE.input))
                .map(it -> it.attr("name"))
                .distinct()
                .count()
            > 1
        || (!form.controls("[autocomplete=new-password]").isEmpty()
            && Question.USERNAME.in(inputs).filter(it -> !it.hasAttr("readonly")).isEmpty());
  }

  /** A sign-up form may come before the login's. */
  private static Optional<HtmlForm> formFor(
      Question question, List<Element> inputs, FetchedPage page) {
    return inputs.stream()
        .filter(input -> question.in(List.of(input)).isPresent())
        .flatMap(input -> HtmlForm.around(input, page).stream())
        .min(Comparator.comparing(ProviderPages::choosesPassword));
  }

  private Step follow(FetchedPage page, OnwardMove move) {
    if (isClient(page, move.target())) {
      attempt.note("sent back to the client");
      return sentBack.apply(name -> parameter(move, name));
    }
    return Origin.parse(move.target()).isPresent()
        ? move.request(attempt.account()).named("redirect").then(this)
        : Step.unexpected().because("It leads to neither a web page nor the redirect URI.");
  }

  private boolean isClient(FetchedPage page, String target) {
    return withoutQuery(target).equals(withoutQuery(page.resolve(redirectUri)));
  }

  /** A provider answers in the query, in the fragment, or in a form. */
  private static Optional<String> parameter(OnwardMove move, String name) {
    return move.form().stream()
        .flatMap(form -> form.values().stream())
        .filter(field -> field.getKey().equals(name))
        .map(Map.Entry::getValue)
        .findFirst()
        .or(() -> FetchedPage.parameter(move.target().replaceFirst("\\?(.*)#|#", "?$1&"), name));
  }

  private static String withoutQuery(String url) {
    return url.split("[?#]", -1)[0];
  }

  private Step answer(Question question, HtmlForm form) {
    if (answered.contains(question)) {
      return Step.badCredentials().because("It asked for the " + question.word() + " again.");
    }
    attempt.note("the page asks for the " + question.word());
    List<Element> inputs = form.controls(TYPED);
    Map<String, String> typed = new LinkedHashMap<>();
    for (Question each : List.of(Question.USERNAME, Question.PASSWORD, Question.CODE)) {
      Optional<Element> input = each.in(inputs);
      // A code's input may be masked like a password's, which must not then be sent to it.
      boolean isCode = each != Question.CODE && input.equals(Question.CODE.in(inputs));
      if (input.isPresent() && !isCode) {
        answered.add(each);
        String value = valueFor(each);
        if (each == Question.PASSWORD) {
          attempt.conceal(Secret.of(form.encoded(value)));
        }
        typed.put(input.get().attr("name"), value);
      }
    }
    return form.pressingFirstButton(typed.keySet())
        .submit(typed, question != Question.USERNAME)
        .named(question.word())
        .then(this);
  }

  private String valueFor(Question question) {
    return switch (question) {
      case USERNAME -> attempt.username();
      case PASSWORD -> attempt.password().reveal();
      case CODE -> attempt.totp().reveal();
    };
  }

  private static Step needsPerson(FetchedPage page) {
    String heading = page.first("h1").map(Element::text).orElse(page.document().title());
    return Step.humanRequired().because("The provider shows the page \"" + heading + "\".");
  }
}
