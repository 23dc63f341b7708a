/**
 * Not API. Watches one login in a browser. The {@code LoginWatcher} has a {@code Visitor} log in,
 * while a {@code TrafficRecorder} keeps the requests, and compares the page before and after.
 * {@code NamedSites} says where the password may go, and {@code LastSight} is what a failure
 * leaves.
 */
@NullMarked
package dev.usher.cli.internal.init.watch;

import org.jspecify.annotations.NullMarked;
