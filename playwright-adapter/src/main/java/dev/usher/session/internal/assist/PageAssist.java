package dev.usher.session.internal.assist;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Page;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.DownloadHandle;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.session.internal.protocol.TabHooks;
import dev.usher.session.internal.record.SessionLogs;
import dev.usher.session.internal.redact.SecretSeal;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Serves the page tools in one browser context. Its methods are for the agent's thread. */
public final class PageAssist {
  private final BrowserHandle control;
  private final SessionLogs logs;
  private final SecretSeal seal = new SecretSeal();
  private final Set<PageHandle> prepared = new HashSet<>();
  private final Set<PageHandle> crashed = ConcurrentHashMap.newKeySet();
  private final AtomicInteger tabsAskedFor = new AtomicInteger();
  private volatile Consumer<DownloadHandle> downloads = download -> {};

  public PageAssist(BrowserHandle control, SessionLogs logs) {
    this.control = control;
    this.logs = logs;
    control.onPageCrashed(crashed::add);
    control.onDownload(download -> downloads.accept(download));
  }

  public boolean serves(BrowserHandle other) {
    return control.equals(other);
  }

  /** Makes refs in a tab last as long as their elements. Call it before the first snapshot. */
  public void prepare(Page tab, Duration limit) {
    PageHandle remote = control.handleOf(tab);
    prepared.removeIf(old -> !old.isAlive());
    if (prepared.add(remote)) {
      Futures.settles(TabHooks.install(remote, tabsAskedFor::incrementAndGet), limit);
    }
  }

  /** A count that rises as soon as a prepared tab asks for another, long before that one loads. */
  public int tabsAskedFor() {
    return tabsAskedFor.get();
  }

  /** The URL so many steps on in a tab's history, or empty if it ends before that. */
  public String historyEntry(Page tab, int steps, Duration limit) {
    return Futures.await(
        TabHooks.historyEntry(control.handleOf(tab), steps), limit, "reading the history");
  }

  /** The URLs that workers run. A tab asks for a shared worker's, and never hears the answer. */
  public List<String> workerScripts(Page tab, Duration limit) {
    CompletableFuture<List<String>> urls =
        TabHooks.workerScripts(control.handleOf(tab)).exceptionally(tabHasClosed -> List.of());
    return Futures.settles(urls, limit) ? urls.join() : List.of();
  }

  /** Keeps the model from turning a credential that was typed into this field into text. */
  public void seal(ElementHandle field, Duration limit) {
    SecretSeal.apply(field);
    Futures.settles(seal.applyToLaterDocuments(control), limit);
  }

  public boolean hasCrashed(Page tab) {
    control.flush();
    crashed.removeIf(old -> !old.isAlive());
    return !crashed.isEmpty() && !tab.isClosed() && crashed.contains(control.handleOf(tab));
  }

  /** Sets who is given each download. It must not block. */
  public void onDownload(Consumer<DownloadHandle> listener) {
    downloads = listener;
  }

  /** Waits until the listener has been given every download that the browser has reported. */
  public void flush() {
    control.flush();
  }

  /** Puts in the dialog log how a tool's own listener answers a dialog that is still open. */
  public void logAnswer(Dialog dialog, String answer) {
    control.flush();
    logs.dialogAnswered(control.handleOf(dialog), answer);
  }
}
