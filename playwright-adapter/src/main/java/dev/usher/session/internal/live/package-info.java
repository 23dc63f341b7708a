/**
 * Not API. A session as something a person can watch and take over. All of it runs on the library's
 * side of a link, so none of it needs the agent's thread.
 *
 * <p>A {@code Takeover} lasts from fence to unfence and turns input into browser calls. A {@code
 * SessionView} lasts while someone watches, fenced or not, and turns the browser into sights.
 *
 * <p>An input is tied to the page that it was aimed at ({@code Scenes}), queued ({@code
 * InputQueue}), and performed once the page has taken the one before ({@code Pacing}). {@code
 * PersonInput} has the mouse and keys, {@code Typist} text, and {@code Navigator} the history.
 * {@code Prompts} and {@code FormMirror} stand in for what no picture shows.
 */
@NullMarked
package dev.usher.session.internal.live;

import org.jspecify.annotations.NullMarked;
