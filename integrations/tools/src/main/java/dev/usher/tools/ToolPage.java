package dev.usher.tools;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;

/**
 * The caller's current tab, for the length of one call of a tool that {@link Tool.Builder#onPage}
 * made. Only Usher implements it.
 *
 * <p>If a person takes over during the call, every method here and on {@link #page()} fails with
 * {@code human_has_control}. Let that exception pass: it tells the model to wait.
 */
public interface ToolPage {
  /**
   * Playwright's page. What you read from it is not masked. Known secrets are removed from the text
   * that you return, but a short one such as a card's security code cannot be told from other text,
   * and a picture is never changed. So prefer {@link #snapshot()} and {@link #screenshot()}.
   */
  Page page();

  /**
   * The element that the call names, in a tool with {@link Tool.Builder#element()}.
   *
   * @throws dev.usher.UsherException {@code invalid_argument} if it names none, {@code not_found}
   *     for a stale ref, or {@code timed_out} if nothing comes to match its selector
   */
  Locator element();

  /** The page's aria snapshot, with refs, and with secret fields masked. */
  String snapshot();

  /** A PNG of what is in view, with filled secret fields painted over. */
  byte[] screenshot();

  /**
   * Runs an action, waits for the page to settle, and gives the result that {@code browser_click}
   * would: the URL, the {@code changes}, and any dialog, download or new tab.
   */
  ToolResult act(Runnable action);
}
