/**
 * Login codes and links that come by mail.
 *
 * <p>A {@link dev.usher.token.internal.mail.MailServer} (Mailpit, IMAP or the host's own) notes
 * where a mailbox stands, and then gives what has arrived since. {@link
 * dev.usher.token.internal.mail.ExpectedMail} is one login's wait: it filters the arrivals, has
 * {@code MailedCodes} and {@code MailedLinks} read them, and claims the one message in {@link
 * dev.usher.token.internal.mail.UsedMail}.
 */
@NullMarked
package dev.usher.token.internal.mail;

import org.jspecify.annotations.NullMarked;
