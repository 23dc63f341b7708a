package dev.usher.adapters.internal.result;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.TemplateParser;
import dev.usher.adapters.internal.template.Variables;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.secret.Secret;
import dev.usher.token.Step;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code expires} key. */
@FunctionalInterface
interface ExpiryRule {
  ExpiryRule DEFAULT = (done, variables) -> done;

  Step.Done apply(Step.Done done, Variables variables);

  static ExpiryRule read(Node node, TemplateParser templates) {
    List<String> kinds = List.of("jwt", "seconds", "cookie", "after");
    if (!node.isMap()) {
      throw node.error("must be a map, such as { after: 8h }.");
    }
    String kind = node.allowing(kinds).oneOf(kinds);
    Node value = node.require(kind);
    if (kind.equals("after")) {
      Duration life = duration(value);
      return (done, variables) -> done.expiresIn(life);
    }
    Template template = templates.parse(value);
    return switch (kind) {
      case "jwt" -> (done, variables) -> done.expiresWithJwt(Secret.of(template.text(variables)));
      case "cookie" -> (done, variables) -> done.expiresWithCookie(template.text(variables));
      default -> (done, variables) -> statedLife(done, template, variables);
    };
  }

  private static Step.Done statedLife(Step.Done done, Template template, Variables variables) {
    return StatedLife.applyTo(done, template.text(variables))
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.UNEXPECTED_RESPONSE,
                    template.position()
                        + ": the value is not a number of seconds, nor a date with a time zone. Check what is saved."));
  }

  private static Duration duration(Node node) {
    String text = node.text().toLowerCase(Locale.ROOT).replace(" ", "");
    Matcher parts =
        Pattern.compile("(?:(\\d{1,6})d)?(?:(\\d{1,6})h)?(?:(\\d{1,6})m)?(?:(\\d{1,9})s)?")
            .matcher(text);
    long[] unitSeconds = {86_400, 3_600, 60, 1};
    long seconds = 0;
    for (int i = 0; parts.matches() && i < unitSeconds.length; i++) {
      String count = parts.group(i + 1);
      seconds += count == null ? 0 : Long.parseLong(count) * unitSeconds[i];
    }
    if (seconds == 0) {
      throw node.error("must be a length of time with a unit, such as 90s, 30m, 1h30m or 7d.");
    }
    return Duration.ofSeconds(seconds);
  }
}
