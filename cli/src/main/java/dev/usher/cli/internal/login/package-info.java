/**
 * Not API. The commands that use a login: token, open, logout, and show-trace for what open
 * records.
 */
@NullMarked
package dev.usher.cli.internal.login;

import org.jspecify.annotations.NullMarked;
