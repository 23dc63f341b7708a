package dev.usher.handoff.internal.service;

import static java.util.Objects.requireNonNull;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.control.LeaseController;
import dev.usher.handoff.internal.control.SoleClient;
import dev.usher.handoff.internal.control.Thumbnail;
import dev.usher.handoff.internal.lease.BackgroundTasks;
import dev.usher.handoff.internal.lease.Ending;
import dev.usher.handoff.internal.lease.ViewerLink;
import dev.usher.handoff.internal.roster.NodeRequest;
import dev.usher.handoff.internal.roster.NodeRequest.Reply;
import dev.usher.handoff.internal.roster.NodeRequestTable;
import dev.usher.handoff.internal.stored.SharedLease;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Carries out what the owner's page, or another node, asks of this node's sessions and desktops.
 */
final class NodeRequestHandler {
  private final HandoffService service;
  private final NodeRoster roster;
  private final NodeRequestTable requests;

  /** The reply to a request for a link, which says where the link leads. */
  private final Reply gateway;

  NodeRequestHandler(HandoffService service, NodeRoster roster, Reply gateway) {
    this.service = service;
    this.roster = roster;
    this.gateway = gateway;
    requests = new NodeRequestTable(service.table.database, service.table.tenant);
  }

  /** Starts on each request that waits. None holds up another. */
  void poll(Executor workers) {
    requests
        .take(service.table.node)
        .forEach(
            (id, request) ->
                workers.execute(() -> BackgroundTasks.attempt(() -> run(id, request))));
  }

  private void run(String id, NodeRequest request) {
    Reply reply;
    try {
      reply = reply(request);
    } catch (UsherException e) {
      reply = new Reply(e.code(), String.valueOf(e.getMessage()), false);
    }
    // First, so that whoever has the reply sees its effect in the lists.
    roster.publish();
    requests.answer(id, reply);
  }

  private Reply reply(NodeRequest request) {
    List<NodeRoster.Item> items = roster.find(request.key());
    if (request.action() == NodeRequest.Action.START) {
      items.forEach(item -> item.listable.start());
    }
    SurfaceControl surface =
        items.stream()
            .flatMap(item -> item.listable.running().stream())
            .findAny()
            .orElseThrow(() -> new UsherException(ErrorCode.NOT_FOUND, "It is no longer open."));
    String id = items.get(0).description.name();
    return switch (request.action()) {
      case THUMBNAIL ->
          Thumbnail.take(service.controller(surface, id))
              .map(jpeg -> new Reply(null, Base64.getEncoder().encodeToString(jpeg), false))
              .orElse(Reply.EMPTY);
      case WATCH -> link(surface, id, request, ViewerLink.Kind.OWNER_WATCH);
      case TAKE_OVER -> link(surface, id, request, ViewerLink.Kind.OWNER_TAKE_OVER);
      case ANSWER -> link(surface, id, request, ViewerLink.Kind.ANSWER);
      case DECLINE -> end(service.controller(surface, id), request.handoff(), Ending.DECLINED);
      case HAND_BACK -> end(service.controller(surface, id), request.handoff(), Ending.FORCED);
      case CLOSE -> {
        surface.close();
        roster.remove(surface);
        yield Reply.EMPTY;
      }
      case START -> Reply.EMPTY;
    };
  }

  private Reply link(SurfaceControl surface, String id, NodeRequest request, ViewerLink.Kind kind) {
    LeaseController controller = service.controller(surface, id);
    String digest = requireNonNull(request.linkDigest());
    SoleClient.link(controller, () -> controller.watch(digest, kind));
    return gateway;
  }

  private Reply end(LeaseController controller, @Nullable String handoff, Ending ending) {
    Optional<LeaseController.Open> open = controller.open();
    Optional<String> run = controller.surface.sharedKey();
    if (open.isPresent() && open.get().openHandoff().id.equals(handoff)) {
      controller.end(open.get().openHandoff(), ending);
    } else if (open.isPresent() || handoff != null || run.isEmpty()) {
      throw new UsherException(ErrorCode.CONFLICT, "That handoff has already ended.");
    } else if (!new SharedLease(requests.database(), requests.tenant(), run.get()).forceRelease()) {
      throw new UsherException(ErrorCode.TIMED_OUT, "The process that serves it has not let go.");
    }
    return Reply.EMPTY;
  }
}
