/**
 * Passwords and one-time codes. {@code AttemptCredentials} reads them for one attempt, {@code
 * CredentialRule} says where they may go, {@code TotpSteps} hands out each code once, and {@code
 * CoolDowns} holds back the ones that a server has refused.
 */
@NullMarked
package dev.usher.token.internal.credential;

import org.jspecify.annotations.NullMarked;
