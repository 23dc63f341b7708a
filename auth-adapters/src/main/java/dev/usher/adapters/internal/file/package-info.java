/**
 * Not API. An adapter file as a whole. {@code YamlAdapter} reads the top-level keys, and hands
 * envs, users and the login to the reader of each.
 */
@NullMarked
package dev.usher.adapters.internal.file;

import org.jspecify.annotations.NullMarked;
