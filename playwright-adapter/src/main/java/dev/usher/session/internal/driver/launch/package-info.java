/**
 * Starts and watches processes. A {@code Driver} is one Node process for any number of browsers. A
 * {@code BrowserHost} is one browser, launched or reached as its {@code BrowserSource} says. Each
 * starts on first use, and again if it dies. {@code Heartbeat} gives up on one that has fallen
 * silent. {@code MessageReader} reads the driver's messages within a limit, after the scripts that
 * {@code preload.cjs} puts in the driver have taken floods out of the browser's.
 */
@NullMarked
package dev.usher.session.internal.driver.launch;

import org.jspecify.annotations.NullMarked;
