package dev.usher.selenium.internal;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.usher.borrowed.internal.BorrowedLogin;
import dev.usher.borrowed.internal.Renewal;
import dev.usher.net.Origin;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.openqa.selenium.NoSuchSessionException;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WrapsDriver;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A login in the caller's driver. A driver's server runs commands one at a time, from any thread.
 */
public final class DriverLogin {
  private static final Logger LOG = LoggerFactory.getLogger(DriverLogin.class);

  /**
   * A renewal has to wait while a dialog is open, or the driver is on another site or in a frame.
   */
  private static final RetryPolicy<Boolean> UNTIL_DELIVERED =
      RetryPolicy.<Boolean>builder()
          .handleResult(false)
          .withDelay(Duration.ofSeconds(1))
          .withMaxRetries(300)
          .build();

  /** What each driver has been given. A value lets go of its driver when it is released. */
  private static final Map<WebDriver, Given> GIVEN = new WeakHashMap<>();

  private record Given(Set<Origin> origins, List<DriverLogin> live) {}

  private final WebDriver driver;
  private final Set<Origin> origins;
  private final BorrowedDriver tab;
  private final BorrowedLogin login;
  private final AtomicBoolean delivering = new AtomicBoolean();

  private DriverLogin(
      TokenManager tokens, WebDriver driver, Account account, String path, Duration timeout) {
    this.driver = driver;
    origins = account.env().origins();
    tab = new BorrowedDriver(driver, account.env());
    if (displace(driver, origins)) {
      tab.clear(origins);
    }
    login = new BorrowedLogin(tokens, tab, account, path, timeout);
  }

  /** Logs in, and returns what knows the login's secrets. */
  public static Redactor open(
      TokenManager tokens, WebDriver given, Account account, String path, Duration timeout) {
    WebDriver driver = unwrap(given);
    DriverLogin opening = new DriverLogin(tokens, driver, account, path, timeout);
    try {
      opening.login.open();
    } catch (RuntimeException e) {
      opening.close();
      throw e;
    }
    synchronized (GIVEN) {
      given(driver).live.add(opening);
    }
    opening.login.onRenewed(opening::deliverSoon);
    return opening.login.redactor();
  }

  /** A decorator would show the login's cookies to its listeners, and may hide CDP. */
  private static WebDriver unwrap(WebDriver driver) {
    return driver instanceof WrapsDriver wrapper ? unwrap(wrapper.getWrappedDriver()) : driver;
  }

  private static Given given(WebDriver driver) {
    return GIVEN.computeIfAbsent(driver, unused -> new Given(new HashSet<>(), new ArrayList<>()));
  }

  /** Ends earlier logins on these origins, and says whether the driver ever had one. */
  private static boolean displace(WebDriver driver, Set<Origin> origins) {
    liveIn(driver).stream()
        .filter(earlier -> !Collections.disjoint(earlier.origins, origins))
        .forEach(DriverLogin::close);
    synchronized (GIVEN) {
      Set<Origin> before = given(driver).origins;
      boolean used = !Collections.disjoint(before, origins);
      before.addAll(origins);
      return used;
    }
  }

  private static List<DriverLogin> liveIn(WebDriver driver) {
    synchronized (GIVEN) {
      return List.copyOf(given(driver).live);
    }
  }

  /** Stops renewing every login of a driver. */
  public static void release(WebDriver driver) {
    liveIn(unwrap(driver)).forEach(DriverLogin::close);
  }

  private void deliverSoon() {
    if (!deliver() && delivering.compareAndSet(false, true)) {
      var unused =
          Failsafe.with(UNTIL_DELIVERED)
              .onComplete(outcome -> delivering.set(false))
              .getAsync(this::deliver);
    }
  }

  /**
   * Shares a lock with {@link #close}, so that no old user's renewal follows a new user's login.
   */
  private synchronized boolean deliver() {
    Optional<Renewal> renewal = login.pending();
    try {
      if (renewal.isPresent() && !tab.renew(renewal.get())) {
        return false;
      }
      renewal.ifPresent(login::delivered);
      return true;
    } catch (NoSuchSessionException quit) {
      close();
      return true;
    } catch (RuntimeException e) {
      LOG.debug("A renewal did not reach the browser: {}", e.getClass().getName());
      return false;
    }
  }

  private synchronized void close() {
    login.close();
    synchronized (GIVEN) {
      given(driver).live.remove(this);
    }
  }
}
