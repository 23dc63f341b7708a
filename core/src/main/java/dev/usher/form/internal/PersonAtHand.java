package dev.usher.form.internal;

import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.util.Optional;

/** A person who can be asked one small thing while a login waits. No method waits for them. */
public interface PersonAtHand {
  /**
   * What a page wants of them.
   *
   * @param wantsCode otherwise they approve the login on another device
   * @param note the page's own words, or empty
   * @param number what they must pick or type on that device, or empty
   * @param refusals how many of their codes the site has turned down
   */
  record Question(
      Origin site, String username, boolean wantsCode, String note, String number, int refusals) {}

  /** Puts the question in the place of any other, and says whether it has reached anyone. */
  boolean ask(Question question);

  /**
   * The code that they have typed since the last call, if any.
   *
   * @throws UsherException {@code declined} or {@code timed_out} once no answer can come
   */
  Optional<Secret> answer();
}
