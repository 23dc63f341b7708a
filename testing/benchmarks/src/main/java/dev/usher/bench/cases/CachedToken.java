package dev.usher.bench.cases;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.TokenSite;
import dev.usher.token.Account;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.TokenManager;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The JMH side of the {@code token} case. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls logIn first.
public class CachedToken {
  private final Cache<String, Login> cache = Caffeine.newBuilder().build();
  private String key;
  private TokenSite site;
  private TokenManager tokens;
  private Account account;

  @Setup
  public void logIn() throws IOException {
    site = new TokenSite();
    FrontendAdapter adapter = site.app().adapter();
    tokens = TokenManager.builder().adapter(adapter).build();
    account = App.alice(adapter);
    key = account.toString();
    cache.put(key, tokens.login(account));
  }

  @Benchmark
  public Login usher() {
    return tokens.login(account);
  }

  @Benchmark
  public @Nullable Login caffeine() {
    return cache.getIfPresent(key);
  }

  @TearDown
  public void close() {
    tokens.close();
    site.close();
  }
}
