package dev.usher.mcp;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import java.io.InputStream;
import java.io.OutputStream;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The SDK's stdio transport, fed from one thread: it can lose replies that are sent at once. */
final class OneWriterTransport extends StdioServerTransportProvider {
  OneWriterTransport(McpJsonMapper json, InputStream in, OutputStream out) {
    super(json, in, out);
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory sessions) {
    super.setSessionFactory(stdio -> sessions.create(new Serial(stdio)));
  }

  private record Serial(McpServerTransport stdio) implements McpServerTransport {
    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
      return Mono.defer(() -> stdio.sendMessage(message)).subscribeOn(Schedulers.single());
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return stdio.unmarshalFrom(data, type);
    }

    @Override
    public Mono<Void> closeGracefully() {
      return stdio.closeGracefully();
    }
  }
}
