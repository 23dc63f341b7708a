/** The server that a person reaches over the network. */
@NullMarked
package dev.usher.gateway;

import org.jspecify.annotations.NullMarked;
