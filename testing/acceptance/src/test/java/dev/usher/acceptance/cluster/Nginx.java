package dev.usher.acceptance.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.testing.Checkout;
import dev.usher.testing.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The manual's nginx example, on loopback. It also listens without TLS, for the test's clients. */
final class Nginx implements AutoCloseable {
  private final int plainPort = Ports.reserve();
  private final int tlsPort = Ports.reserve();
  private final Path folder;
  private Process process;

  Nginx(Path folder) {
    this.folder = folder;
  }

  String url() {
    return "http://127.0.0.1:" + plainPort;
  }

  void start(List<Integer> gateways) throws IOException {
    run(
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem"
            + " -out certificate.pem -addext subjectAltName=IP:127.0.0.1");
    String example =
        Files.readString(Checkout.path("examples/deploy/nginx.conf"))
            .replace("/etc/usher", folder.toString())
            .replace(
                "443 ssl;", "127.0.0.1:%d ssl; listen 127.0.0.1:%d;".formatted(tlsPort, plainPort));
    for (int i = 0; i < gateways.size(); i++) {
      example = example.replace("worker-" + (i + 1) + ":8740", "127.0.0.1:" + gateways.get(i));
    }
    assertThat(example).doesNotContain(":8740");
    Files.writeString(
        folder.resolve("nginx.conf"),
        """
        daemon off; master_process off; pid nginx.pid; events {}
        http { access_log off; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
          uwsgi_temp_path t; scgi_temp_path t;
        """
            + example
            + "}");
    String program = Files.exists(Path.of("/usr/sbin/nginx")) ? "/usr/sbin/nginx" : "nginx";
    process =
        new ProcessBuilder(program, "-p", folder + "/", "-c", "nginx.conf", "-e", "error.log")
            .start();
  }

  String getOverTls(String path) throws IOException {
    return run("curl -sS --noproxy * --cacert certificate.pem https://127.0.0.1:" + tlsPort + path);
  }

  private String run(String line) throws IOException {
    ProcessBuilder command = new ProcessBuilder(line.split(" ")).directory(folder.toFile());
    return new String(
        command.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
  }

  @Override
  public void close() {
    if (process != null) {
      process.destroyForcibly();
    }
  }
}
