/**
 * Adapters that need little or no code. {@link dev.usher.adapters.Adapters} loads one from a YAML
 * file, {@link dev.usher.adapters.OAuth} is a ready-made OAuth 2 or OpenID Connect login for a Java
 * adapter, and {@link dev.usher.adapters.CredentialSources} has the places that a password can come
 * from.
 */
@NullMarked
package dev.usher.adapters;

import org.jspecify.annotations.NullMarked;
