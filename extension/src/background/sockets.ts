import * as z from "zod/mini";
import { Id } from "../protocol/messages.ts";
import { receive } from "./mail.ts";
import { socketUrl } from "./relay.ts";
import { type Agent, findAgent, removeAgent } from "./state.ts";
import { update } from "./storage.ts";

export type Connection = "online" | "offline" | "unknown";

/** Chrome stops a service worker after 30 s with no event; a socket's traffic counts as one. */
const PING_MS = 20_000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 20_000;
const CLOSED_UNKNOWN = 4401;
const CLOSED_REVOKED = 4410;

const Delivery = z.object({ id: Id, body: z.string() });

/** One pairing's socket to its relay, which reconnects until it is closed. */
class Line {
  connection: Connection = "offline";
  private socket?: WebSocket;
  private retry?: ReturnType<typeof setTimeout>;
  private retryMs = FIRST_RETRY_MS;
  private readonly agent: Pick<Agent, "pairing" | "relay" | "token">;
  private readonly changed: () => void;

  constructor({ pairing, relay, token }: Agent, changed: () => void) {
    this.agent = { pairing, relay, token };
    this.changed = changed;
    this.connect();
  }

  close(): void {
    clearTimeout(this.retry);
    const socket = this.socket;
    this.socket = undefined;
    socket?.close();
  }

  private connect(): void {
    const socket = (this.socket = new WebSocket(socketUrl(this.agent.relay)));
    let heard = true;
    const pings = setInterval(() => {
      // After the computer slept, a dead socket can look open for many minutes.
      if (!heard || socket.readyState !== WebSocket.OPEN) return socket.close();
      heard = false;
      socket.send("{}");
    }, PING_MS);
    socket.onopen = () => socket.send(JSON.stringify({ token: this.agent.token }));
    socket.onmessage = ({ data }) => {
      heard = true;
      this.retryMs = FIRST_RETRY_MS;
      this.become("online");
      if (data !== "{}") void this.take(socket, data);
    };
    socket.onclose = ({ code }) => {
      clearInterval(pings);
      if (this.socket === socket) void this.closed(code);
    };
  }

  private async take(socket: WebSocket, data: string): Promise<void> {
    const { id, body } = Delivery.parse(JSON.parse(data));
    await update(async (state) => {
      const agent = findAgent(state, this.agent.pairing);
      if (!agent) return;
      await receive(state, agent, body, Date.now()).catch((error: Error) =>
        console.warn(`Refused a message through ${agent.relay}: ${error.message}`),
      );
    });
    // Only once it is saved. A refused message is acknowledged too, or it would block the queue.
    socket.send(JSON.stringify({ ack: id }));
  }

  private async closed(code: number): Promise<void> {
    this.become(code === CLOSED_UNKNOWN ? "unknown" : "offline");
    this.retry = setTimeout(() => this.connect(), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
    if (code !== CLOSED_REVOKED && code !== CLOSED_UNKNOWN) return;
    await update((state) => {
      const agent = findAgent(state, this.agent.pairing);
      // A relay started on the wrong database knows no one; that must not cost the keys.
      if (!agent || (agent.stage === "paired" && code === CLOSED_UNKNOWN)) return;
      removeAgent(state, agent);
      state.notices.push(
        agent.stage === "paired"
          ? `“${agent.name}” ended its pairing.`
          : "The agent stopped waiting before pairing finished. Get a new code from it.",
      );
    });
  }

  private become(connection: Connection): void {
    if (this.connection === connection) return;
    this.connection = connection;
    this.changed();
  }
}

const lines = new Map<string, Line>();

export const connection = (pairing: string): Connection =>
  lines.get(pairing)?.connection ?? "offline";

/** Keeps a socket for each of these agents, and for no other. */
export function keepConnected(agents: Agent[], changed: () => void): void {
  for (const [pairing, line] of lines) {
    if (agents.some((agent) => agent.pairing === pairing)) continue;
    line.close();
    lines.delete(pairing);
  }
  for (const agent of agents) {
    if (!lines.has(agent.pairing)) lines.set(agent.pairing, new Line(agent, changed));
  }
}
