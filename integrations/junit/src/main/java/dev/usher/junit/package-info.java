/**
 * Logged-in browsers as JUnit test parameters: {@link dev.usher.junit.LoggedIn} asks for one, and
 * {@link dev.usher.junit.UseAdapter} says where its adapter comes from.
 */
@NullMarked
package dev.usher.junit;

import org.jspecify.annotations.NullMarked;
