/** Not API. What a surface shows a person, and what the person sends back. */
@NullMarked
package dev.usher.handoff.internal.view;

import org.jspecify.annotations.NullMarked;
