import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { REST } from "discord.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { callingBack, makeRequest } from "../../src/discord/transport.ts";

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

describe("a first answer", () => {
  const route = "/interactions/1234567890123456789/token/callback";
  const body = { type: 4, data: { content: "Zoë ♥" } };
  const json = { "Content-Type": "application/json" };
  const accept = (response: ServerResponse) => response.writeHead(204).end();

  /** Discord meets each try with the next of `ways`. */
  async function meeting(...ways: ((response: ServerResponse) => unknown)[]) {
    const tries: { at: number; sent: object }[] = [];
    const rest = await restFor(async (request, response) => {
      const { method, url, headers } = request;
      tries.push({ at: performance.now(), sent: { method, url, headers, body: await text(request) } });
      ways.shift()?.(response);
    }, 1000);
    return { rest, tries, callBack: callingBack(rest) };
  }

  test("is the very request that discord.js would make", async () => {
    const { rest, tries, callBack } = await meeting(accept, accept);
    await callBack(route, body);
    await rest.post(route, { body, auth: false });
    expect(tries).toHaveLength(2);
    expect(tries[0]?.sent).toEqual(tries[1]?.sent);
  });

  test("that is refused is not sent again, and fails with Discord's code", async () => {
    const { tries, callBack } = await meeting((it) => it.writeHead(404, json).end('{"code":10062,"message":"Gone"}'));
    await expect(callBack(route, body)).rejects.toMatchObject({ code: 10062, status: 404 });
    expect(tries).toHaveLength(1);
  });

  test("that is rate limited waits as long as it is told", async () => {
    const { tries, callBack } = await meeting((it) => it.writeHead(429, { "Retry-After": "0.3" }).end(), accept);
    await callBack(route, body);
    const [first = 0, second = 0] = tries.map(({ at }) => at);
    expect(second - first).toBeGreaterThanOrEqual(300);
  });

  test.each([
    ["a 502", (response: ServerResponse) => response.writeHead(502).end()],
    ["a reset", (response: ServerResponse) => response.socket?.resetAndDestroy()],
  ])("that meets %s counts as one of discord.js's tries", async (_, fail) => {
    const passing = await meeting(fail, accept);
    await passing.callBack(route, body);
    expect(passing.tries).toHaveLength(2);

    const always = await meeting(fail, fail, accept);
    await expect(always.callBack(route, body)).rejects.toThrow();
    expect(always.tries).toHaveLength(2);
  });

  test("that is never heard of is given up, since its three seconds are long past", async () => {
    const { tries, callBack } = await meeting();
    await expect(callBack(route, body)).rejects.toMatchObject({ code: "UND_ERR_HEADERS_TIMEOUT" });
    expect(tries).toHaveLength(1);
  });
});
