package dev.usher.token.internal;

/** Follows flows step by step, for {@code usher check}. Every text is already redacted. */
public interface FlowObserver {
  FlowObserver NONE = new FlowObserver() {};

  /** A flow begins: {@code login}, {@code refresh} or {@code verify}. */
  default void began(String flow) {}

  /** A request, or a redirect that is followed, is about to go. The step's name may be empty. */
  default void sending(String step, String method, String url) {}

  /** Its answer. The location and the content type are empty if it has none. */
  default void received(int status, String location, String contentType, String body) {}

  /** A remark of the adapter's on the last answer, such as the rule that matched or those tried. */
  default void noted(String text) {}

  /** The flow that began last has ended. */
  default void ended(boolean succeeded) {}
}
