/** One small agent, in each framework. A script stands in for the model, so no key is needed. */
@NullMarked
package dev.usher.examples.agents;

import org.jspecify.annotations.NullMarked;
