/**
 * Logging in through an app's own login page. A {@link dev.usher.form.LoginForm} holds the little
 * that Usher cannot work out from the page: where to start, which choices to make, and what to put
 * in any further fields.
 */
@NullMarked
package dev.usher.form;

import org.jspecify.annotations.NullMarked;
