package dev.usher.state;

import dev.usher.secret.Secret;

/**
 * One IndexedDB database of an origin.
 *
 * @param name the database's name
 * @param version its schema version
 * @param stores its object stores, indexes and records: the JSON array that Playwright's storage
 *     state has under {@code stores}
 */
public record IndexedDatabase(String name, long version, Secret stores) {}
