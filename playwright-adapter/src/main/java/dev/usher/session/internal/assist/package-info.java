/**
 * What an agent's page tools need of a session beyond Playwright's API. {@code PageAssist} keeps
 * refs stable, and tells of new tabs, crashes and downloads as they happen.
 */
@NullMarked
package dev.usher.session.internal.assist;

import org.jspecify.annotations.NullMarked;
