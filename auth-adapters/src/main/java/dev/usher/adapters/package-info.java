/**
 * Adapters from YAML files, ready-made OAuth 2 and OpenID Connect flows, and credential sources.
 */
@NullMarked
package dev.usher.adapters;

import org.jspecify.annotations.NullMarked;
