package dev.usher.adapters.internal.html;

import dev.usher.net.Origin;
import dev.usher.token.Account;
import dev.usher.token.Request;
import dev.usher.token.internal.credential.CredentialRule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/**
 * Where a page goes by itself, with nothing asked of the user: a refresh, or a form that sends
 * itself.
 *
 * @param form the form, if the move is one
 */
public record OnwardMove(String target, Optional<HtmlForm> form) {
  /** A longer wait is a session's timeout, or a page that polls. */
  private static final int LONGEST_WAIT_SECONDS = 10;

  private static final Pattern REFRESH =
      Pattern.compile("(?is)\\s*(\\d{1,9})[\\d.]*[\\s;,]+(?:url\\s*=\\s*)?(['\"]?)(.+?)\\2?\\s*");
  private static final Pattern SENDS_A_FORM = Pattern.compile("\\.(submit|requestSubmit|click)\\b");
  private static final String ASKS = "input:not([type=hidden], [type=submit]), select, textarea";
  private static final String PROTOCOL_FIELD =
      "input[type=hidden][name~=^(SAMLResponse|SAMLRequest|SAMLart|wresult|id_token)$]";

  /** The move that a browser would make from this page. */
  public static Optional<OnwardMove> of(FetchedPage page) {
    if (page.redirect().isPresent()
        || (page.isHtml() && page.first("[type=password]").isPresent())) {
      return Optional.empty();
    }
    Optional<OnwardMove> byHeader =
        page.response().header("Refresh").flatMap(it -> refresh(page, it));
    return page.isHtml()
        ? byHeader.or(() -> metaRefresh(page, ":not(noscript *)")).or(() -> selfSending(page))
        : byHeader;
  }

  /** The move that the page offers a browser with no scripts. */
  public static Optional<OnwardMove> withoutScripts(FetchedPage page) {
    return metaRefresh(page, "");
  }

  /** The request. A form may hold a login's proof, so it goes only where a credential may. */
  public Request request(Account account) {
    if (form.isEmpty()) {
      return Request.get(target).asPage();
    }
    CredentialRule.requireSafe(account, Origin.of(target));
    return form.get().submit(Map.of(), false);
  }

  private static Optional<OnwardMove> metaRefresh(FetchedPage page, String where) {
    return page.first("meta[http-equiv=refresh]" + where)
        .flatMap(meta -> refresh(page, meta.attr("content")));
  }

  private static Optional<OnwardMove> refresh(FetchedPage page, String content) {
    Matcher parts = REFRESH.matcher(content);
    if (!parts.matches() || Integer.parseInt(parts.group(1)) > LONGEST_WAIT_SECONDS) {
      return Optional.empty();
    }
    return Optional.of(page.link(parts.group(3)))
        .filter(target -> !target.equals(page.response().url()))
        .map(target -> new OnwardMove(target, Optional.empty()));
  }

  /** A consent page and a hidden logout form have only hidden fields too, but wait for a click. */
  private static Optional<OnwardMove> selfSending(FetchedPage page) {
    List<Element> forms = page.document().select("form");
    if (forms.size() != 1 || page.first(ASKS).isPresent()) {
      return Optional.empty();
    }
    boolean offersNothing =
        page.document().select("a[href], button, input[type=submit]").stream()
            .allMatch(it -> it.is("noscript *, [hidden], [style~=display:\\s*none]"));
    Stream<String> scripts =
        Stream.concat(
            Stream.of(page.document().body().attr("onload")),
            page.document().select("script").stream()
                .filter(it -> offersNothing)
                .map(Element::data));
    boolean answersClient =
        page.first("[name=code]").isPresent() && page.first("[name=state]").isPresent();
    boolean sendsItself =
        page.first(PROTOCOL_FIELD).isPresent()
            || answersClient
            || scripts.anyMatch(SENDS_A_FORM.asPredicate());
    return HtmlForm.around(forms.get(0), page)
        .filter(form -> sendsItself)
        .map(form -> new OnwardMove(form.action(), Optional.of(form)));
  }
}
