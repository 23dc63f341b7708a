package dev.usher;

import java.util.Locale;

/**
 * Why something failed. {@link #toString()} is the stable form that the command line and the agent
 * tools print, such as {@code bad_credentials}. Later releases may add codes.
 */
public enum ErrorCode {
  /** The server refused the password or the one-time code. */
  BAD_CREDENTIALS,
  /** The server has locked the account. */
  LOCKED,
  /** The login needs a step that only a person can do. */
  HUMAN_REQUIRED,
  /** A server answered in a way that nothing expected. */
  UNEXPECTED_RESPONSE,
  /** A server could not be reached, or did not answer in time. */
  UNREACHABLE,
  /** The page does not show as logged in. */
  NOT_LOGGED_IN,
  /** A person has the session or desktop, or has been asked to take it. */
  HUMAN_HAS_CONTROL,
  /** The session has ended. */
  SESSION_CLOSED,
  /** No browser could be started or reached, or it died. */
  BROWSER_UNAVAILABLE,
  /** A bot's desktop is not running, or cannot run on this machine. */
  DESKTOP_UNAVAILABLE,
  /** A limit on a count or a size was reached. */
  LIMIT_REACHED,
  /** An adapter, option or setting is wrong. */
  INVALID_CONFIG,
  /** A file of browser state cannot be read. */
  INVALID_STATE_FILE,
  /** The store's database cannot be reached or written just now. */
  STORE_UNAVAILABLE,
  /** The store or its keyset is damaged, mismatched, or from a newer release. */
  STORE_UNREADABLE,
  /** A password or TOTP seed could not be read from its source. */
  CREDENTIAL_UNAVAILABLE,
  /** A password was about to go somewhere that the adapter does not name, or over plain http. */
  UNSAFE_DESTINATION,
  /** An argument of a call is missing or wrong. */
  INVALID_ARGUMENT,
  /** The named thing does not exist, or belongs to someone else. */
  NOT_FOUND,
  /** The host does not let an agent reach that address or file. */
  NOT_ALLOWED,
  /** The call clashes with something already under way. */
  CONFLICT,
  /** A wait ran out. */
  TIMED_OUT,
  /** A person said no. */
  DECLINED,
  /** No browser is paired, or the pairing was revoked. */
  UNPAIRED,
  /** The calling thread was interrupted; its interrupt flag is set again. */
  INTERRUPTED,
  /** A file could not be read or written. */
  IO_ERROR,
  /** Usher itself is at fault. */
  INTERNAL_ERROR;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
