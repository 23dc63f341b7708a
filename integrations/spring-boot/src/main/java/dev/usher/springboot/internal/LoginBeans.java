package dev.usher.springboot.internal;

import dev.usher.event.UsherListener;
import dev.usher.store.Store;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** The beans that need no browser. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(UsherProperties.class)
public final class LoginBeans {
  static final class HasAdapterFile implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return context.getEnvironment().containsProperty("usher.local-env")
          || ConfiguredAdapter.location(context.getEnvironment(), orOwn(context.getClassLoader()))
              .isPresent();
    }
  }

  private static ClassLoader orOwn(@Nullable ClassLoader loader) {
    return Objects.requireNonNullElse(loader, LoginBeans.class.getClassLoader());
  }

  @Bean
  @ConditionalOnMissingBean
  Store usherStore(UsherProperties properties) {
    return Optional.ofNullable(properties.store())
        .filter(place -> !place.isBlank())
        .map(Store::at)
        .orElseGet(Store::standard);
  }

  @Bean
  @ConditionalOnMissingBean
  @Conditional(HasAdapterFile.class)
  FrontendAdapter usherAdapter(UsherProperties properties, ApplicationContext context) {
    return new ConfiguredAdapter(
            properties, context.getEnvironment(), orOwn(context.getClassLoader()))
        .load();
  }

  @Bean
  @ConditionalOnMissingBean
  TokenManager usherTokenManager(
      UsherProperties properties,
      Store store,
      ObjectProvider<FrontendAdapter> adapters,
      ObjectProvider<UsherListener> listeners) {
    TokenManager.Builder tokens = TokenManager.builder().store(store);
    adapters.orderedStream().forEach(tokens::adapter);
    listeners.orderedStream().forEach(tokens::listener);
    Optional.ofNullable(properties.tenant()).ifPresent(tokens::tenant);
    Optional.ofNullable(properties.requestTimeout()).ifPresent(tokens::requestTimeout);
    Optional.ofNullable(properties.coolDown()).ifPresent(tokens::coolDown);
    return tokens.build();
  }
}
