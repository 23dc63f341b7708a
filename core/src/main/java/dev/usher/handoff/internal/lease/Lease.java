package dev.usher.handoff.internal.lease;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who controls one surface.
 *
 * @param epoch rises by one with each change
 * @param holder the viewer who has input; there is one in {@link State#HUMAN} and never otherwise
 */
public record Lease(State state, long epoch, @Nullable String holder) {
  public static final Lease FIRST = new Lease(State.AGENT, 0, null);

  /** The agent is fenced in every state but the first. */
  public enum State {
    AGENT,
    WAITING,
    HUMAN,
    INTERRUPTED
  }

  /** What can happen to a lease. */
  public enum Move {
    ASK,
    /** Take over, or a reconnection. */
    TAKE,
    /** A viewer's connection ended. */
    DROP,
    HAND_BACK,
    DECLINE,
    /** A cancellation or an expiry: all that the agent or the passing of time can do. */
    WITHDRAW,
    /** The host's word. */
    RELEASE
  }

  /** The lease after a move by a viewer (or by no viewer), or nothing if it is not allowed. */
  public Optional<Lease> after(Move move, @Nullable String viewer) {
    boolean byHolder = isHeldBy(viewer);
    State next =
        switch (state) {
          case AGENT -> move == Move.ASK ? State.WAITING : null;
          case WAITING ->
              switch (move) {
                case TAKE -> State.HUMAN;
                case DECLINE, WITHDRAW, RELEASE -> State.AGENT;
                case ASK, DROP, HAND_BACK -> null;
              };
          case HUMAN ->
              switch (move) {
                case TAKE -> byHolder ? null : State.HUMAN;
                case DROP -> byHolder ? State.INTERRUPTED : null;
                case HAND_BACK, DECLINE -> byHolder ? State.AGENT : null;
                case RELEASE -> State.AGENT;
                case ASK, WITHDRAW -> null;
              };
          case INTERRUPTED ->
              switch (move) {
                case TAKE -> State.HUMAN;
                case RELEASE -> State.AGENT;
                case ASK, DROP, HAND_BACK, DECLINE, WITHDRAW -> null;
              };
        };
    return next == null
        ? Optional.empty()
        : Optional.of(new Lease(next, epoch + 1, next == State.HUMAN ? viewer : null));
  }

  public boolean isHeldBy(@Nullable String viewer) {
    return viewer != null && viewer.equals(holder);
  }

  /** Whether a person has taken over, connected or not. */
  public boolean isTaken() {
    return state == State.HUMAN || state == State.INTERRUPTED;
  }
}
