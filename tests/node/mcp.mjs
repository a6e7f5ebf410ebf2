// Relays tool calls and requests for prompts from standard input, one JSON line each, through
// the official MCP client.
//
// Usage: mcp.mjs REVISION PROGRAM, or mcp.mjs REVISION URL TOKEN
import { createInterface } from "node:readline";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [revision, target, token] = process.argv.slice(2);
const requestInit = { headers: { Authorization: `Bearer ${token}` } };
const transport = token
  ? new StreamableHTTPClientTransport(new URL(target), { requestInit })
  : new StdioClientTransport({ command: target, args: ["mcp"], env: process.env });
const mode = revision === "legacy" ? "legacy" : { pin: revision };
const identity = { name: process.env.CLIENT_NAME ?? "relay", version: "1" };
const client = new Client(identity, { versionNegotiation: { mode } });
await client.connect(transport);
console.log(JSON.stringify(await client.listTools()));

/** @param {{ name: string, prompt?: string | null, arguments: Record<string, string> }} request */
function relay(request) {
  if (request.prompt === undefined) return client.callTool(request);
  if (request.prompt === null) return client.listPrompts();
  return client.getPrompt({ name: request.prompt, arguments: request.arguments });
}

for await (const line of createInterface({ input: process.stdin })) {
  const result = await relay(JSON.parse(line)).catch((error) => ({ code: error.code }));
  console.log(JSON.stringify(result));
}
await client.close();
