/**
 * IMAP for {@code Mailbox.imap}, which finds {@link dev.usher.imap.internal.AngusImap} as a
 * service. {@code ImapServer} connects and watches a folder, and {@code MimeMail} decodes a
 * message.
 */
@NullMarked
package dev.usher.imap.internal;

import org.jspecify.annotations.NullMarked;
