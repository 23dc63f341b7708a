/**
 * Usher in a Spring Boot 3 or 4 application: see {@link
 * dev.usher.springboot.UsherAutoConfiguration}.
 */
@NullMarked
package dev.usher.springboot;

import org.jspecify.annotations.NullMarked;
