/**
 * Not API. A session as something a person can watch and take over. All of it runs on the library's
 * side of a link, so none of it needs the agent's thread.
 *
 * <p>A {@code Takeover} lasts from fence to unfence and turns input into browser calls. A {@code
 * SessionView} lasts while someone watches, fenced or not, and turns the browser into sights.
 */
@NullMarked
package dev.usher.session.internal.live;

import org.jspecify.annotations.NullMarked;
