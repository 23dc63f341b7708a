package dev.usher.springboot.internal;

import dev.usher.store.Store;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator, in the types of Spring Boot 4. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
@ConditionalOnProperty(name = "management.health.usher.enabled", matchIfMissing = true)
public final class Boot4Health {
  @Bean
  HealthIndicator usherHealthIndicator(Store store) {
    return () -> {
      StoreCheck check = StoreCheck.of(store);
      return Health.status(check.status()).withDetails(check.details()).build();
    };
  }
}
