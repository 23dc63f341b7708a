/**
 * Not API. What saved values become: a bearer and an expiry ({@code ResultSpec}), and the state of
 * a browser ({@code Injection}).
 */
@NullMarked
package dev.usher.adapters.internal.result;

import org.jspecify.annotations.NullMarked;
