package dev.usher.junit;

import dev.usher.token.FrontendAdapter;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.function.Supplier;

/**
 * Makes a test's adapter in code: for one written in Java, or an app whose URL is known only once
 * it has started. Put it on the test class with a supplier, or on one of its fields or methods that
 * holds or returns the adapter. It is read anew for each test.
 *
 * <pre>
 * &#64;UseAdapter
 * FrontendAdapter shop() {
 *   return Adapters.loader().app("local", "http://localhost:" + port).load(Path.of("usher.yaml"));
 * }
 * </pre>
 *
 * <p>Without it, the adapter is that of the test's Spring context, or the file that the {@code
 * usher.adapter} setting names, or else the nearest {@code usher.yaml}.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD, ElementType.METHOD})
public @interface UseAdapter {
  /**
   * On a class: a supplier with a constructor that takes nothing. One is made for the whole run,
   * and is asked once for each test.
   */
  Class<? extends Supplier<? extends FrontendAdapter>> value() default NoSupplier.class;
}
