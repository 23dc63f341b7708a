/**
 * One browser context, and the state that goes into it and comes out. {@code SessionContext} is the
 * context, made for a {@code Device}. Injection is {@code ContextCookies}, {@code StorageWriter}
 * and {@code OriginHeaders}. {@code StateCapture} reads state back, and {@code StorageWatch} hears
 * what pages write.
 */
@NullMarked
package dev.usher.session.internal.context;

import org.jspecify.annotations.NullMarked;
