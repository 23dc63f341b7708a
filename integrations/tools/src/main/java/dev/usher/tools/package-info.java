/** Browser and handoff tools for an agent, defined once for every framework. */
@NullMarked
package dev.usher.tools;

import org.jspecify.annotations.NullMarked;
