package dev.usher.token;

/** The rest of a login, refresh or verify, from one response onwards. */
@FunctionalInterface
public interface Flow {
  /** Decides what follows a response. */
  Step next(Response response);
}
