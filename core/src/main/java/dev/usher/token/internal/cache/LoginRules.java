package dev.usher.token.internal.cache;

/** The table of what happens to a login next. {@link CachedLogin} carries its answers out. */
final class LoginRules {
  enum Standing {
    /** There is none that the caller can use or renew. */
    ABSENT,
    FRESH,
    /** Near its end: still served, while it is renewed. */
    STALE,
    /** Near its end, and its renewal was refused or needs more than the caller has. */
    UNRENEWABLE,
    /** Past its end, while a live session still needs the next one. */
    EXPIRED
  }

  enum Occasion {
    /** A caller wants a login. */
    WANTED,
    /** Time has passed. */
    UPKEEP,
    RENEWAL_MET_OUTAGE,
    RENEWAL_REFUSED,
    /** An API turned it away, and verify did not vouch for it. */
    API_REFUSED,
    /** It no longer logs this user in: a page or verify says so, and verify does not disagree. */
    LOGGED_OUT,
    /** A page changed it, and is known to be the same user or has been left alone. */
    PAGE_KEPT_USER,
    /** A page changed it and may be another user, but the login itself may still work. */
    PAGE_DIVERGED,
    /** A page exchanged its token for one whose user nothing can tell. */
    PAGE_SPENT_TOKEN
  }

  enum Decision {
    SERVE,
    /** Serve it if it was wanted, and climb the ladder in the background. */
    RENEW,
    /** Climb the ladder while the caller waits. */
    CLIMB,
    KEEP,
    BACK_OFF,
    /** Serve it to its end: another try would send a refused password again and again. */
    STOP_RENEWING,
    /** Pass it over at the next climb, but keep its refresh token. */
    DOUBT,
    DROP,
    WRITE_BACK
  }

  private LoginRules() {}

  static Decision after(Standing standing, Occasion occasion) {
    boolean due = standing == Standing.STALE || standing == Standing.EXPIRED;
    return switch (occasion) {
      case WANTED ->
          switch (standing) {
            case FRESH, UNRENEWABLE -> Decision.SERVE;
            case STALE -> Decision.RENEW;
            case ABSENT, EXPIRED -> Decision.CLIMB;
          };
      case UPKEEP -> due ? Decision.RENEW : Decision.KEEP;
      case RENEWAL_MET_OUTAGE -> due ? Decision.BACK_OFF : Decision.KEEP;
      case RENEWAL_REFUSED -> due ? Decision.STOP_RENEWING : Decision.KEEP;
      case API_REFUSED -> Decision.DOUBT;
      case LOGGED_OUT, PAGE_SPENT_TOKEN -> Decision.DROP;
      case PAGE_KEPT_USER -> Decision.WRITE_BACK;
      case PAGE_DIVERGED -> Decision.KEEP;
    };
  }
}
