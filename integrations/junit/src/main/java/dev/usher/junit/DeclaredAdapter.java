package dev.usher.junit;

import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedFields;
import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedMethods;
import static org.junit.platform.commons.support.AnnotationSupport.findAnnotation;

import dev.usher.token.FrontendAdapter;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Reads {@link UseAdapter}. A {@code @Nested} class without one takes that of the class around it.
 */
final class DeclaredAdapter {
  private static final Namespace SUPPLIERS = Namespace.create(DeclaredAdapter.class);

  private DeclaredAdapter() {}

  static Optional<FrontendAdapter> of(ExtensionContext test) {
    return from(test, test);
  }

  private static Optional<FrontendAdapter> from(ExtensionContext level, ExtensionContext test) {
    return level
        .getTestClass()
        .flatMap(type -> ofMember(type, test).or(() -> ofSupplier(type, test)))
        .or(() -> level.getParent().flatMap(outer -> from(outer, test)));
  }

  private static Optional<FrontendAdapter> ofSupplier(Class<?> type, ExtensionContext test) {
    Optional<Class<?>> supplier = findAnnotation(type, UseAdapter.class).map(UseAdapter::value);
    if (supplier.filter(NoSupplier.class::equals).isPresent()) {
      throw misused(type.getSimpleName(), "must name a supplier");
    }
    return supplier.map(
        named ->
            adapter(
                named.getSimpleName(),
                test.getRoot()
                    .getStore(SUPPLIERS)
                    .getOrComputeIfAbsent(named, unused -> ReflectionSupport.newInstance(named))));
  }

  private static Optional<FrontendAdapter> ofMember(Class<?> type, ExtensionContext test) {
    List<Member> members = new ArrayList<>(findAnnotatedFields(type, UseAdapter.class));
    members.addAll(findAnnotatedMethods(type, UseAdapter.class, HierarchyTraversalMode.TOP_DOWN));
    if (members.size() > 1) {
      throw misused(members.stream().map(Member::getName).toList(), "may be on only one of them");
    }
    return members.stream()
        .findFirst()
        .map(member -> adapter(member.getName(), read(member, owner(member, type, test))));
  }

  private static @Nullable Object owner(Member member, Class<?> type, ExtensionContext test) {
    if (Modifier.isStatic(member.getModifiers())) {
      return null;
    }
    return test.getTestInstances()
        .flatMap(instances -> instances.findInstance(type))
        .orElseThrow(
            () -> misused(member.getName(), "must be static to serve a constructor or @BeforeAll"));
  }

  private static @Nullable Object read(Member member, @Nullable Object owner) {
    return member instanceof Field field
        ? ReflectionSupport.tryToReadFieldValue(field, owner).getOrThrow(IllegalStateException::new)
        : ReflectionSupport.invokeMethod((Method) member, owner);
  }

  private static FrontendAdapter adapter(String source, @Nullable Object value) {
    Object made = value instanceof Supplier<?> supplier ? supplier.get() : value;
    if (made instanceof FrontendAdapter adapter) {
      return adapter;
    }
    throw misused(
        source,
        made == null
            ? "gave null. Set it before the first @LoggedIn parameter is filled"
            : "must give a FrontendAdapter, not " + made.getClass().getSimpleName());
  }

  private static ExtensionConfigurationException misused(Object place, String rule) {
    return new ExtensionConfigurationException("@UseAdapter at " + place + " " + rule + ".");
  }
}
