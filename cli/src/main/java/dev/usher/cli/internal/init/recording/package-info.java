/**
 * Not API. What was seen of a login: the {@code Recording}, its exchanges, and the {@code Realm} of
 * envs that accept it. {@code ValueSource} finds where a value came from, and {@code VerifyProbe} a
 * request that tells a user from a stranger.
 */
@NullMarked
package dev.usher.cli.internal.init.recording;

import org.jspecify.annotations.NullMarked;
