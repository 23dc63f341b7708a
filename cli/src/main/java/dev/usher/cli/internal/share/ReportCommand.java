package dev.usher.cli.internal.share;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.share.LoginRequest;
import dev.usher.share.LoginRequest.Status;
import dev.usher.share.ShareClient;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code usher share report}. */
@Command(name = "report", description = "Tell the person whether their login worked.")
final class ReportCommand implements Subcommand {
  @Option(names = "--ok", description = "It worked.")
  boolean worked;

  @Option(names = "--failed", description = "It did not. The next request uses the relay's proxy.")
  boolean failed;

  @Option(names = "--message", paramLabel = "TEXT", description = "Shown to the person.")
  String message = "";

  @Option(names = "--request", paramLabel = "ID", description = "The latest by default.")
  @Nullable String id;

  @Override
  public void run(Invocation usher) {
    if (worked == failed) {
      throw new UsherException(ErrorCode.INVALID_ARGUMENT, "Give either --ok or --failed.");
    }
    ShareClient shares = ShareCommand.client(usher);
    LoginRequest request =
        shares.requests().stream()
            .filter(this::isMeant)
            .findFirst()
            .orElseThrow(
                () ->
                    new UsherException(
                        ErrorCode.NOT_FOUND,
                        "There is no such shared login to report on. See usher share status."));
    request.report(worked, message);
    usher.print(new Report().with("request", request.id()).with("status", request.status()));
  }

  private boolean isMeant(LoginRequest request) {
    return id != null
        ? request.id().equals(id)
        : List.of(Status.SHARED, Status.WORKED, Status.FAILED).contains(request.status());
  }
}
