package dev.usher.junit;

import dev.usher.session.SessionManager;
import dev.usher.suite.internal.Managers;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.context.ApplicationContext;
import org.springframework.test.context.junit.jupiter.SpringExtension;

/** The managers of a test's Spring context. It is loaded only for a test that has one. */
record SpringBeans(ApplicationContext beans) implements Managers {
  /** Null if the context has no adapter, or no manager. */
  static @Nullable Managers of(ExtensionContext test) {
    ApplicationContext beans = SpringExtension.getApplicationContext(test);
    boolean complete =
        Stream.of(FrontendAdapter.class, TokenManager.class)
            .allMatch(type -> beans.getBeanProvider(type).stream().findAny().isPresent());
    return complete ? new SpringBeans(beans) : null;
  }

  @Override
  public FrontendAdapter adapter() {
    return beans.getBean(FrontendAdapter.class);
  }

  @Override
  public TokenManager tokens() {
    return beans.getBean(TokenManager.class);
  }

  @Override
  public SessionManager sessions() {
    return beans.getBean(SessionManager.class);
  }
}
