/** Not API. Transactions, locks and encryption on SQLite and PostgreSQL. */
@NullMarked
package dev.usher.store.internal;

import org.jspecify.annotations.NullMarked;
