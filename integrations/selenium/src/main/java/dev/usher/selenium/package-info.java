/** Logs in a Selenium {@code WebDriver}: see {@link dev.usher.selenium.SeleniumLogins}. */
@NullMarked
package dev.usher.selenium;

import org.jspecify.annotations.NullMarked;
