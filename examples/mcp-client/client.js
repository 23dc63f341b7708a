// Starts or connects to an MCP server, and calls its tools by hand, through the official client.
//
//   node client.js ../../usher mcp
//   USHER_MCP_TOKEN=... node client.js http://127.0.0.1:8750/mcp
//
// Each line of input is a tool's name and its arguments as JSON, such as
//   session_open {"url": "http://127.0.0.1:8700"}
// Each line of output is one result as JSON. The first lists the tools.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const TIMEOUT_MS = 180_000;

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "usher-example", version: "1" });
client.onerror = (error) => {
  console.error(`Protocol error: ${error.message}`);
  process.exitCode = 1;
};
const transport = /^https?:/.test(command)
  ? new StreamableHTTPClientTransport(new URL(command), {
      requestInit: { headers: { Authorization: `Bearer ${process.env.USHER_MCP_TOKEN}` } },
    })
  : new StdioClientTransport({ command, args, env: process.env });
await client.connect(transport, { timeout: TIMEOUT_MS });

const { tools } = await client.listTools();
console.log(JSON.stringify({ tools: tools.map((tool) => tool.name) }));

for await (const line of createInterface({ input: process.stdin })) {
  const [, name, json] = line.match(/^\s*(\S*)\s*(.*)$/s);
  try {
    const request = { name, arguments: JSON.parse(json || "{}") };
    console.log(JSON.stringify(await client.callTool(request, undefined, { timeout: TIMEOUT_MS })));
  } catch (error) {
    console.log(JSON.stringify({ error: error.message }));
  }
}
await client.close();
