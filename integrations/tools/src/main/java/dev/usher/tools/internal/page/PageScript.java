package dev.usher.tools.internal.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Locator;
import dev.usher.internal.Resources;
import dev.usher.session.internal.driver.router.OwnScripts;
import java.time.Duration;

/** One of the tools' own scripts. It runs behind the fence, and within a time limit. */
public final class PageScript {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final String source;

  /** The script {@code name.page.js} that is packaged beside a class. */
  public PageScript(Class<?> owner, String name) {
    source = OwnScripts.trust(Resources.text(owner, name + ".page.js"));
  }

  public JsonNode in(Frame frame, Duration limit) {
    return tree(TimeLimit.get(limit, () -> frame.evaluate(source)));
  }

  public JsonNode on(JSHandle element, Object argument, Duration limit) {
    return tree(TimeLimit.get(limit, () -> element.evaluate(source, argument)));
  }

  /** Runs on the element that a locator names, which has this long to appear. */
  public JsonNode on(Locator element, Object argument, Duration limit) {
    ElementHandle handle =
        element.elementHandle(
            new Locator.ElementHandleOptions().setTimeout((double) limit.toMillis()));
    JsonNode answer = on(handle, argument, limit);
    handle.dispose();
    return answer;
  }

  /** For a script that returns elements. The caller disposes of the handle. */
  public JSHandle handleOn(JSHandle element, Object argument, Duration limit) {
    return TimeLimit.get(limit, () -> element.evaluateHandle(source, argument));
  }

  private static JsonNode tree(Object value) {
    return JSON.createArrayNode().add(JSON.<JsonNode>valueToTree(value)).get(0);
  }
}
