/**
 * A binding makes one {@link dev.usher.suite.internal.TestRun} from its {@link
 * dev.usher.suite.internal.SuiteSettings}, and a {@link dev.usher.suite.internal.RunningTest} for
 * each test. Only {@code OpenedSession} and {@code OpenedPage} call Playwright, and only {@code
 * OpenedDriver} and {@code DriverLauncher} call Selenium, so a project needs just one of the two.
 */
@NullMarked
package dev.usher.suite.internal;

import org.jspecify.annotations.NullMarked;
