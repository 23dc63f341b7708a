package orders;

import java.security.Principal;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.HtmlUtils;

/** One page, which Spring Security's defaults guard. */
@RestController
@SpringBootApplication
public class Orders {
  public static void main(String[] arguments) {
    SpringApplication.run(Orders.class, arguments);
  }

  @GetMapping(path = "/", produces = "text/html")
  String home(Principal user) {
    return "<title>Orders</title><h1>Hello %s</h1><a href=/logout>Log out</a>"
        .formatted(HtmlUtils.htmlEscape(user.getName()));
  }
}
