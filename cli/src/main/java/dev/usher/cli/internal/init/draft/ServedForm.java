package dev.usher.cli.internal.init.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.cli.internal.init.recording.RecordedExchange;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.SentRequest;
import dev.usher.cli.internal.init.recording.Urls;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jsoup.nodes.Element;

/** A form in a page as the server sent it, which a {@code submit} step can send again. */
record ServedForm(RecordedExchange page, Element form) {
  private static final String ALWAYS_SENT =
      "input[name]:not([type=checkbox], [type=radio], [type=submit], [type=button], [disabled])";

  /** The form that a request was the submission of. One that a script built is not found. */
  static Optional<ServedForm> behind(RecordedExchange submission, Recording recording) {
    SentRequest sent = submission.request;
    if (!sent.navigation || sent.isGet()) {
      return Optional.empty();
    }
    return recording.exchanges().stream()
        .filter(it -> it.isBefore(submission) && it.request.navigation)
        .sorted(Comparator.reverseOrder())
        .flatMap(page -> formsOf(page).map(form -> new ServedForm(page, form)))
        .filter(it -> it.leadsTo(sent.url) && it.hasItsFieldsIn(sent.body))
        .findFirst();
  }

  /** By a field that is typed into, which also tells one stage's form from the next. */
  String selector() {
    Element field =
        Stream.of("input[name][type=password]", "input[name]:not([type=hidden])", "input[name]")
            .flatMap(wanted -> form.select(wanted).stream())
            .findFirst()
            .orElse(form);
    String byField = "form:has(input[name='%s'])".formatted(field.attr("name"));
    List<Element> matches = form.root().select(byField);
    if (matches.size() == 1) {
      return byField;
    }
    String action = form.attr("action").replaceFirst("[?;].*", "");
    return form.id().isEmpty() ? byField + "[action*='" + action + "']" : byField + "#" + form.id();
  }

  /** The fields that were sent, less those that the page had filled in itself. */
  JsonNode filledIn(JsonNode sent) {
    ObjectNode fields = sent.deepCopy();
    form.select("input[type=hidden]").stream()
        .filter(hidden -> hidden.attr("value").equals(sent.path(hidden.attr("name")).textValue()))
        .forEach(hidden -> fields.remove(hidden.attr("name")));
    return fields;
  }

  private static Stream<Element> formsOf(RecordedExchange page) {
    return page.html().stream().flatMap(html -> html.select("form").stream());
  }

  private boolean leadsTo(HttpUrl url) {
    HttpUrl action = page.last().url.resolve(form.attr("action"));
    return action != null && Urls.base(action).equals(Urls.base(url));
  }

  private boolean hasItsFieldsIn(JsonNode sent) {
    List<String> names = form.select(ALWAYS_SENT).eachAttr("name");
    return !names.isEmpty() && names.stream().allMatch(sent::has);
  }
}
