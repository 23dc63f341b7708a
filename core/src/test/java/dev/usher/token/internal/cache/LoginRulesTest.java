package dev.usher.token.internal.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.token.internal.cache.LoginRules.Decision;
import dev.usher.token.internal.cache.LoginRules.Occasion;
import dev.usher.token.internal.cache.LoginRules.Standing;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoginRulesTest {
  private static final String TABLE =
      """
                          ABSENT      FRESH       STALE          UNRENEWABLE  EXPIRED
      WANTED              CLIMB       SERVE       RENEW          SERVE        CLIMB
      UPKEEP              KEEP        KEEP        RENEW          KEEP         RENEW
      RENEWAL_MET_OUTAGE  KEEP        KEEP        BACK_OFF       KEEP         BACK_OFF
      RENEWAL_REFUSED     KEEP        KEEP        STOP_RENEWING  KEEP         STOP_RENEWING
      API_REFUSED         DOUBT       DOUBT       DOUBT          DOUBT        DOUBT
      LOGGED_OUT          DROP        DROP        DROP           DROP         DROP
      PAGE_KEPT_USER      WRITE_BACK  WRITE_BACK  WRITE_BACK     WRITE_BACK   WRITE_BACK
      PAGE_DIVERGED       KEEP        KEEP        KEEP           KEEP         KEEP
      PAGE_SPENT_TOKEN    DROP        DROP        DROP           DROP         DROP
      """;

  @ParameterizedTest
  @EnumSource
  void decidesAsTheTableSays(Occasion occasion) {
    List<List<String>> rows = TABLE.lines().map(row -> List.of(row.strip().split(" +"))).toList();
    List<String> row =
        rows.stream().filter(it -> it.get(0).equals(occasion.name())).findFirst().orElseThrow();

    for (Standing standing : Standing.values()) {
      String expected = row.get(1 + rows.get(0).indexOf(standing.name()));
      assertThat(LoginRules.after(standing, occasion))
          .as(standing.name())
          .isEqualTo(Decision.valueOf(expected));
    }
  }
}
