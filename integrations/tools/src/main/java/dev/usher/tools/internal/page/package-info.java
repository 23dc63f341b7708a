/**
 * A page as the tools meet it, call after call. {@code SessionMemory} keeps what the model last saw
 * and the dialogs and downloads that it has met. {@code TabReader} takes masked snapshots and
 * {@code ElementFinder} finds what a ref or selector names. {@code ActionWatch} waits for what an
 * action set going, and {@code TimeLimit} bounds the calls that Playwright does not.
 */
@NullMarked
package dev.usher.tools.internal.page;

import org.jspecify.annotations.NullMarked;
