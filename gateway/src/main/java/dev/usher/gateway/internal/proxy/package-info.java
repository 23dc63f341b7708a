/** The proxy through which a person and their agent reach a site from one address. */
@NullMarked
package dev.usher.gateway.internal.proxy;

import org.jspecify.annotations.NullMarked;
