import { type OutgoingHttpHeaders, request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { hintsFor } from "../../src/practice/page/hints.ts";
import { servePage } from "../../src/practice/page/server.ts";
import { openTable } from "./toy-bot.ts";

test("the page answers only to its own address and origin", async () => {
  const { standIn } = await openTable();
  const { url, close } = await servePage(standIn);
  onTestFinished(close);
  const say = JSON.stringify({ kind: "line", seat: "p1", channel: "table", line: "/say hi" });
  const status = (path: string, headers: OutgoingHttpHeaders = {}, body?: string) =>
    new Promise((resolve) => {
      const options = { path, headers, method: body ? "POST" : "GET" };
      request(url, options, (response) => resolve(response.resume().statusCode)).end(body);
    });
  const { origin } = new URL(url);

  expect((await fetch(url)).headers.get("content-security-policy")).toContain("default-src 'none'");
  expect(await status("/", { host: "elsewhere.example" })).toBe(403);
  expect(await status("/act", { origin: "http://elsewhere.example" }, say)).toBe(403);
  expect(await status("/act", {}, say)).toBe(403);
  expect(await status("/../page-server.ts")).toBe(404);
  expect(await status("/act", { origin }, "{")).toBe(422);
  expect(standIn.chat.all()).toEqual([]);
  expect(await status("/act", { origin }, say)).toBe(200);
  expect(standIn.chat.all()).toHaveLength(1);
});

test("hints lead from a slash to a whole command", async () => {
  const { standIn } = await openTable();
  const expected: Record<string, [ready: boolean, first: string | undefined]> = {
    "/": [false, "/echo text:"],
    "/imp": [false, "/sheet import file:"],
    "/sheet ": [false, "/sheet edit "],
    "/card": [true, "/card "],
    "/nothing": [false, undefined],
    "/echo ": [false, "/echo text:"],
    "/echo te": [true, "/echo text:"],
    "/echo text:": [false, undefined],
    "/echo hi ": [true, "/echo hi label:"],
    "/echo hi co": [true, "/echo hi count:"],
    "/echo hi rank:h": [false, "/echo hi rank:hero "],
    "/echo hi rank:hero ": [true, "/echo hi rank:hero label:"],
    "/echo hi user:2": [true, "/echo hi user:@p2 "],
    "/echo target:zo": [false, "/echo target:Zombie 1 text:"],
  };
  for (const [line, hint] of Object.entries(expected)) {
    const { ready, completions } = await hintsFor(standIn.as("p1"), line);
    expect([ready, completions[0]?.line], line).toEqual(hint);
  }
});
