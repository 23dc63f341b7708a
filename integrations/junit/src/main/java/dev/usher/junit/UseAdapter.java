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
 * Makes a test class's adapter in code: for one written in Java, or an app whose URL is known only
 * once a container has started. Without it, the adapter is the file that the {@code usher.adapter}
 * setting names, or else the nearest {@code usher.yaml}.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface UseAdapter {
  /** A class with a constructor that takes nothing. It is asked once for the whole run. */
  Class<? extends Supplier<? extends FrontendAdapter>> value();
}
