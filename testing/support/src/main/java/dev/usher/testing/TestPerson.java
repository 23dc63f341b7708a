package dev.usher.testing;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import java.util.Map;
import java.util.Objects;

/** Someone on the takeover page, who has only what it shows. {@link TestPeople} makes them. */
public final class TestPerson implements AutoCloseable {
  private final Page page;
  private final boolean touch;

  TestPerson(Page page, boolean touch) {
    this.page = page;
    this.touch = touch;
    page.setDefaultTimeout(60_000);
  }

  /** The takeover page, in the person's own browser. */
  public Page page() {
    return page;
  }

  public TestPerson open(String link) {
    page.navigate(link);
    return this;
  }

  /** Takes over, and waits for a live picture that fits the screen. */
  public TestPerson takeOver() {
    button("Take over").click();
    sees("You are in control");
    BoundingBox box = Objects.requireNonNull(picture().boundingBox());
    String fitted = Math.round(box.width) + "x" + Math.round(box.height);
    page.locator("#picture[data-viewport='" + fitted + "']").waitFor();
    return this;
  }

  public void handBack() {
    button("Hand back").click();
    sees("Handed back");
  }

  public void decline() {
    button("Decline").click();
    sees("Declined");
  }

  /** Clicks or taps a point of the agent's page. */
  public TestPerson press(double x, double y) {
    BoundingBox box = Objects.requireNonNull(picture().boundingBox());
    if (touch) {
      page.touchscreen().tap(box.x + x, box.y + y);
    } else {
      page.mouse().click(box.x + x, box.y + y);
    }
    return this;
  }

  /** Fills text fields, by label, through the sheet that mirrors the page's form. */
  public TestPerson fill(Map<String, String> valuesByLabel) {
    button("Form").click();
    valuesByLabel.forEach((label, value) -> field(label).fill(value));
    button("Fill").click();
    return this;
  }

  /** Presses Enter in the agent's page. */
  public TestPerson pressEnter() {
    if (touch) {
      button("Enter key").tap();
    } else {
      page.locator("#keys").press("Enter");
    }
    return this;
  }

  /** Waits for some text to be visible. */
  public TestPerson sees(String text) {
    page.getByText(text).filter(new Locator.FilterOptions().setVisible(true)).first().waitFor();
    return this;
  }

  public Locator button(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  public Locator field(String label) {
    return page.locator("#fields").getByLabel(label);
  }

  public Locator picture() {
    return page.locator("#picture");
  }

  @Override
  public void close() {
    page.context().close();
  }
}
