package dev.usher.token.internal.mail;

import java.net.URL;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/**
 * What a person would read in a message, from its subject and both of its parts.
 *
 * @param links each URL, with the words that lead to it
 */
record MailText(List<String> lines, Map<String, String> links) {
  static final Pattern URL = Pattern.compile("(?i)https?://[^\\s<>\"]+");

  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}\\u034f]");
  private static final String BREAK = "\u2028";
  private static final int LEAD = 120;

  static MailText of(ReceivedMail mail) {
    Map<String, String> links = new LinkedHashMap<>();
    Document page = Jsoup.parse(mail.html());
    page.select("head, style, script, template").remove();
    for (Element anchor : page.select("a[href]")) {
      links.merge(anchor.attr("href").strip(), anchor.text(), (one, other) -> one + " " + other);
    }
    for (Element element : page.body().select("*")) {
      // A code may have a cell for each digit.
      boolean isDigitCell =
          element.normalName().equals("td")
              && element.childNodeSize() == 1
              && element.text().length() == 1;
      if ((element.isBlock() && !isDigitCell) || element.normalName().equals("br")) {
        element.prependChild(new TextNode(BREAK)).appendChild(new TextNode(BREAK));
      }
    }
    String all = String.join(BREAK, mail.subject(), mail.text(), page.body().text());
    List<String> lines =
        Pattern.compile("\\R")
            .splitAsStream(INVISIBLE.matcher(all).replaceAll(""))
            .map(line -> line.replaceAll("[\\h]+", " ").strip())
            .filter(line -> !line.isEmpty())
            .toList();
    String text = String.join("\n", lines);
    int end = 0;
    for (Matcher url = URL.matcher(text); url.find(); end = url.end()) {
      // Some senders escape their text part as if it were HTML.
      String link = url.group().replaceFirst("[.,;:!?)\\]'*]{1,8}$", "").replace("&amp;", "&");
      String lead = text.substring(Math.max(end, url.start() - LEAD), url.start()).strip();
      links.putIfAbsent(link, lead.substring(lead.lastIndexOf('\n') + 1));
    }
    return new MailText(lines, links);
  }

  @Override
  public String toString() {
    return "MailText";
  }
}
