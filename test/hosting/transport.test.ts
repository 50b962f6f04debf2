import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { REST } from "discord.js";
import { expect, onTestFinished, test } from "vitest";
import { makeRequest } from "../../src/discord/transport.ts";

async function restFor(serve: RequestListener, timeout = 15_000) {
  const server = createServer(serve).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const api = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return new REST({ api, makeRequest, timeout, retries: 1 }).setToken("token");
}

test("an answer that follows an early hint, and comes in pieces that split a letter, is read whole", async () => {
  const rest = await restFor((request, response) => {
    const bytes = Buffer.from(JSON.stringify({ name: "Zoë", asked: request.url }));
    response.writeEarlyHints({ link: "</a>; rel=preload" });
    response.writeHead(200, { "Content-Type": "application/json", "Set-Cookie": ["a=1", "b=2"] });
    response.write(bytes.subarray(0, 12), () => setTimeout(() => response.end(bytes.subarray(12)), 10));
  });
  const query = new URLSearchParams({ limit: "5" });
  expect(await rest.get("/gateway", { query })).toEqual({ name: "Zoë", asked: "/v10/gateway?limit=5" });
});

test("an answer that never begins is asked for again, and then given up", async () => {
  let asked = 0;
  const rest = await restFor(() => void asked++, 500);
  await expect(rest.get("/gateway")).rejects.toMatchObject({ name: "AbortError" });
  expect(asked).toBe(2);
});

test.each(["stalls", "is cut off"])("a post that is accepted is not sent again, though its answer %s", async (how) => {
  let asked = 0;
  const rest = await restFor((request, response) => {
    asked++;
    response.writeHead(200, { "Content-Type": "application/json" }).write("{");
    if (how === "is cut off") setTimeout(() => request.socket.resetAndDestroy(), 100);
  }, 1000);
  const failure = how === "stalls" ? { name: "AbortError" } : { code: "ECONNRESET" };
  await expect(rest.post("/webhooks/1/token", { body: {} })).rejects.toMatchObject(failure);
  expect(asked).toBe(1);
});

test("a proxy's error page is a failure with its status", async () => {
  const rest = await restFor((_, response) => void response.writeHead(502).end("<html>"));
  await expect(rest.get("/gateway")).rejects.toMatchObject({ status: 502, message: "Bad Gateway" });
});
