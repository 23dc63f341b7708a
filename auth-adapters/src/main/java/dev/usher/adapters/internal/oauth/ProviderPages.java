package dev.usher.adapters.internal.oauth;

import dev.usher.adapters.internal.html.FetchedPage;
import dev.usher.adapters.internal.html.HtmlForm;
import dev.usher.net.Origin;
import dev.usher.token.Attempt;
import dev.usher.token.Flow;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.Step;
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

  /** A page for choosing a password or enrolling a second factor. */
  private static final String SET_UP =
      "input[autocomplete=new-password], img[id*=qr], img[class*=qr], a[href^=otpauth]";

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
  private final Function<FetchedPage, Step> sentBack;
  private final Set<Question> answered = EnumSet.noneOf(Question.class);

  ProviderPages(Attempt attempt, String redirectUri, Function<FetchedPage, Step> sentBack) {
    this.attempt = attempt;
    this.redirectUri = redirectUri;
    this.sentBack = sentBack;
  }

  @Override
  public Step next(Response response) {
    FetchedPage page = new FetchedPage(response);
    if (page.redirect().isPresent()) {
      return follow(page, page.redirect().get());
    }
    if (!page.isHtml() || response.status() >= 500) {
      return Step.unexpected();
    }
    List<Element> inputs = page.document().select(TYPED);
    boolean setsUp =
        page.first(SET_UP).isPresent()
            || inputs.stream().filter(input -> input.is(Question.PASSWORD.input)).count() > 1;
    if (setsUp && answered.contains(Question.PASSWORD)) {
      return needsPerson(page);
    }
    for (Question question : Question.values()) {
      Optional<HtmlForm> form = question.in(inputs).flatMap(input -> HtmlForm.around(input, page));
      boolean isProfile = question == Question.USERNAME && answered.contains(Question.PASSWORD);
      if (form.isPresent() && !isProfile) {
        return answer(question, form.get());
      }
    }
    return response.status() == 200
        ? needsPerson(page)
        : Step.unexpected().because("It has no login form. Check the client and redirect URI.");
  }

  private Step follow(FetchedPage page, String target) {
    if (withoutQuery(target).equals(withoutQuery(page.resolve(redirectUri)))) {
      attempt.note("sent back to the client");
      return sentBack.apply(page);
    }
    return Origin.parse(target).isPresent()
        ? Request.get(target).named("redirect").then(this)
        : Step.unexpected().because("It leads to neither a web page nor the redirect URI.");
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
        typed.put(input.get().attr("name"), valueFor(each));
      }
    }
    return form.submit(typed).named(question.word()).then(this);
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
