/**
 * Not API. The ready-made OAuth flows. An {@code OAuthClient} holds the settings, an {@code
 * OAuthRun} talks to the token endpoint, and {@code ProviderPages} goes through the provider's
 * forms.
 */
@NullMarked
package dev.usher.adapters.internal.oauth;

import org.jspecify.annotations.NullMarked;
