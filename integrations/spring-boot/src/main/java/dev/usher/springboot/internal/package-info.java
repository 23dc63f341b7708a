/**
 * The beans, with a configuration class for each library that may be absent. {@code
 * ConfiguredAdapter} loads the adapter, and waits for the port of a server that has yet to start.
 */
@NullMarked
package dev.usher.springboot.internal;

import org.jspecify.annotations.NullMarked;
