package orders;

import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.ott.OneTimeTokenGenerationSuccessHandler;
import org.springframework.web.client.RestClient;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Adds Spring Security's one-time-token login, with its own pages, beside the password's. */
@Configuration
@ConditionalOnProperty("mailpit.url")
class MailedLinks {
  @Bean
  SecurityFilterChain logins(HttpSecurity http) throws Exception {
    return http.authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
        .formLogin(Customizer.withDefaults())
        .oneTimeTokenLogin(Customizer.withDefaults())
        .build();
  }

  @Bean
  OneTimeTokenGenerationSuccessHandler mailer(@Value("${mailpit.url}") String mailpit) {
    return (request, response, token) -> {
      String page =
          ServletUriComponentsBuilder.fromContextPath(request).path("/login/ott").toUriString();
      RestClient.create(mailpit)
          .post()
          .uri("/api/v1/send")
          .body(
              Map.of(
                  "From",
                  Map.of("Email", "orders@example.test"),
                  "To",
                  List.of(Map.of("Email", token.getUsername() + "@example.test")),
                  "Subject",
                  "Orders",
                  "Text",
                  "Open this to sign in: " + page + "?token=" + token.getTokenValue()))
          .retrieve()
          .toBodilessEntity();
      response.sendRedirect(page);
    };
  }
}
