package shop;

import java.security.Principal;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.HtmlUtils;

/** One page behind Spring Security's own login form. */
@SpringBootApplication
@RestController
public class Shop {
  @Value("${shop.name:Shop}")
  private String name;

  public static void main(String[] arguments) {
    SpringApplication.run(Shop.class, arguments);
  }

  @GetMapping(
      value = {"/", "/orders"},
      produces = "text/html")
  String orders(Principal user) {
    return "<h1>%s: orders of %s</h1>".formatted(name, HtmlUtils.htmlEscape(user.getName()));
  }
}
