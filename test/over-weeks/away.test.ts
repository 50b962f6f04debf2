import { describe, expect, test } from "vitest";
import { readWhen } from "../../src/table/play/when.ts";
import { DAY } from "../play/club.ts";
import { ambush, days, duel, expedition, pinged } from "./games.ts";

const SEARCH = "p1: /act doing:search skill:intuition";

test("going away in mid-turn ends it, and later turns pass with no ping", async () => {
  const club = await duel({ loaded: 2 });

  expect(await club.play("p1: /away")).toMatch(/@p1 is away.*To come back, use \/away `until:back`/s);
  expect(pinged(club)).toEqual(["p2"]);

  expect(await club.play("p2: [End turn]")).toMatch(/Round 2.*@p1 is away.*· @p2\n/s);
  expect(pinged(club)).toEqual([]);
  expect(await club.play("gm: /game status")).toContain("💤 @p1 is away.");
  expect(await club.play("p1: /away")).toMatch(/only p1 sees this.*away already/s);
});

test("time away runs out by itself, across a restart", async () => {
  const club = await expedition("p1: /away until:3 days");
  expect(club.message.embeds[0]?.description).toContain(`<t:${(club.now() + 3 * DAY) / 1000}:f>`);
  expect(await club.play("gm: /gm save who:Jack damage:0 ask:true")).toContain("@p1 is away");

  await club.restart(3 * DAY);
  await club.play("gm: /gm save who:Jack ask:true");

  expect(pinged(club)).toEqual(["p1"]);
});

test.each(["/away until:back", "/away until:I’m back!", "/say text:Miss me?", "/act doing:look skill:intuition"])(
  "%s brings a player back, and says so",
  async (line) => {
    const club = await expedition("p1: /away");

    expect(await club.play(`p1: ${line}`)).toContain("@p1 is back");

    await club.play("gm: /gm save who:Jack ask:true");
    expect(pinged(club)).toEqual(["p1"]);
  },
);

test("leaving orders does not, and a move out of turn is told how to return", async () => {
  const club = await ambush({ setUp: ["p2: /away", "p2: /orders luck:never"] });

  expect(await club.play("p2: /done")).toMatch(/only p2 sees this.*You are still away: \/away until:back returns/s);
});

test("a GM who is away has rulings made for them, unless a co-GM is here", async () => {
  const club = await expedition("gm: /away");

  expect(await club.play(SEARCH)).toMatch(/The GM is away.*8 dice/s);

  await club.play("gm: /game gm user:p3 co:true", SEARCH);
  expect(pinged(club)).toEqual(["p3"]);
  await club.wait(DAY);
  expect(pinged(club)).toEqual(["p3"]);
});

test("someone whose time away runs out is told what they still owe", async () => {
  const club = await expedition("gm: /game gm user:p3 co:true", "gm: /away until:5 days", SEARCH);
  await days(club, 4);

  expect(await days(club, 1)).toContain("@gm, a reminder: a difficulty for Indiana Jack");
});

test("an onlooker cannot be away, and nobody comes back who never left", async () => {
  const club = await expedition();

  expect(await club.play("p4: /away")).toMatch(/only p4 sees this.*Only the GM and the players/s);
  expect(await club.play("p1: /away until:back")).toMatch(/only p1 sees this.*not marked as away/s);
});

describe("a time, typed on Tuesday 1 January 2030", () => {
  const now = Date.parse("2030-01-01T09:30Z");

  test.each([
    ["tomorrow", "2030-01-02T09:30Z"],
    ["3d", "2030-01-04T09:30Z"],
    ["for two weeks", "2030-01-15T09:30Z"],
    ["a fortnight", "2030-01-15T09:30Z"],
    ["1 wk", "2030-01-08T09:30Z"],
    ["12 hours", "2030-01-01T21:30Z"],
    ["1.5 days", "2030-01-02T21:30Z"],
    ["Until Friday.", "2030-01-04T12:00Z"],
    ["back on monday", "2030-01-07T12:00Z"],
    ["the 14th of March", "2030-03-14T12:00Z"],
    ["March 14, 2030", "2030-03-14T12:00Z"],
    ["the day after tomorrow", "2030-01-03T09:30Z"],
    ["day after tomorrow at 6pm", "2030-01-03T18:00Z"],
    ["tuesday", "2030-01-08T12:00Z"],
    ["tuesday 6pm", "2030-01-01T18:00Z"],
    ["on the 15th", "2030-01-15T12:00Z"],
    ["the 15th at 6pm", "2030-01-15T18:00Z"],
    ["the 1st", "2030-02-01T12:00Z"],
    ["february the 15th", "2030-02-15T12:00Z"],
    ["tuesday the 15th", "2030-01-15T12:00Z"],
    ["20 of next month", "2030-02-20T12:00Z"],
    ["the 20th of this month", "2030-01-20T12:00Z"],
    ["2030-02-03", "2030-02-03T12:00Z"],
    ["<t:1894000000:f>", "2030-01-07T07:06:40Z"],
  ])("%s is %s", (typed, time) => {
    expect(new Date(readWhen(typed, now).time)).toEqual(new Date(time));
  });

  test.each([
    "3/4",
    "3.4.2030",
    "3-4-2030",
    "31 February",
    "3",
    "soon",
    "not friday",
    "monday to friday",
    "30 of next month",
    "the 32nd",
    "20 next week",
  ])("%s is refused", (typed) => {
    expect(() => readWhen(typed, now)).toThrow("Try 3 days");
  });

  test.each([
    ["6pm", "2030-01-01T18:00Z", "UTC"],
    ["6 PM EST", "2030-01-01T23:00Z", "UTC-5"],
    ["6pm UTC-5", "2030-01-01T23:00Z", "UTC-5"],
    ["friday 18:00 CET", "2030-01-04T17:00Z", "UTC+1"],
    ["midnight", "2030-01-02T00:00Z", "UTC"],
    ["12 hours", "2030-01-01T21:30Z", null],
    ["2030-02-03", "2030-02-03T12:00Z", null],
  ])("%s is %s, and the zone taken is %s", (typed, time, zone) => {
    expect(readWhen(typed, now)).toEqual({ time: Date.parse(time), zone });
  });

  test.each(["yesterday", "1m", "5 years"])("%s is out of range", (typed) => {
    expect(() => readWhen(typed, now)).toThrow("between an hour and a year");
  });
});

test.each([
  ["sunday", "2030-01-06T08:00Z", "2030-01-13T12:00Z"],
  ["sunday", "2030-01-06T20:00Z", "2030-01-13T12:00Z"],
  ["1 month", "2030-01-31T09:30Z", "2030-02-28T09:30Z"],
  ["next month", "2032-01-30T09:30Z", "2032-02-29T09:30Z"],
  ["3 months", "2030-01-31T09:30Z", "2030-04-30T09:30Z"],
  ["2 months", "2030-01-31T09:30Z", "2030-03-31T09:30Z"],
  ["a year", "2032-02-29T09:30Z", "2033-02-28T09:30Z"],
  ["20 of next month", "2030-01-31T09:30Z", "2030-02-20T12:00Z"],
  ["2nd of next month", "2030-12-31T09:30Z", "2031-01-02T12:00Z"],
  ["the 30th", "2030-01-31T09:30Z", "2030-03-30T12:00Z"],
])("%s, typed at %s, is %s", (typed, now, time) => {
  expect(new Date(readWhen(typed, Date.parse(now)).time)).toEqual(new Date(time));
});

test("a time on the clock says which zone it took", async () => {
  const club = await expedition();

  expect(await club.play("p1: /away until:tomorrow 6pm")).toMatch(/is away until .* 18:00 UTC.*taken as UTC\./s);
});
