import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { HostError } from "../../../src/cli/config.ts";
import { hashOf } from "../../../src/records/table.ts";
import type { Dice } from "../../../src/rules/dice/dice.ts";
import { rollGoals } from "../../../src/rules/dice/goals.ts";
import { facesUnder } from "../../../src/table/core/chance.ts";
import { openClub } from "../../play/club.ts";
import { saved, verify } from "./games.ts";

async function rolledGame() {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem",
    "p1: /character sample name:Wildman",
    "p1: /roll pool:5D",
    "p1: /roll pool:2d10+3",
    "gm: /gm check who:Wildman skill:dodge tn:1",
    "gm: /game undo",
    "p1: /roll pool:4 rank:hero",
  );
  return club;
}

test("/game dice shows each player's faces beside what is expected, and the seal", async () => {
  const club = await openClub();
  const started = await club.play("gm: /game start rules:supersystem");
  club.dice(...Array.from({ length: 60 }, (_, index) => (index % 6) + 1), ...Array.from({ length: 33 }, () => 6));
  await club.play("p1: /roll pool:60D", "p2: /roll pool:30D", "gm: /roll pool:3D");

  const shown = await club.play("p3: /game dice");

  expect(shown).toMatch(new RegExp(`\`${/Dice seal ([0-9a-f]{16}) /.exec(started)?.[1]}[0-9a-f]{48}\``));
  expect(shown).not.toContain(club.query("select secret from games")[0]?.secret);
  expect(shown).toMatch(/@p1: 60 dice, averaging 3.50.*\n.*\*\*6\*\*×10\n.*Expected: 10 of each. Well within/);
  expect(shown).toMatch(/@p2: 30 dice.*\n.*\*\*6\*\*×30\n.*Expected: 5 of each. Very uneven/);
  expect(shown).toMatch(/@gm: 3 dice.*\n.*\n.*Too few dice/);
});

test("a long tally is paged", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:supersystem");
  for (let round = 0; round < 12; round++)
    await club.play("p1: /roll pool:3D", "p1: /privacy", "p1: [Erase me…]", "p1: [Erase me for good]");

  expect(await club.play("gm: /game dice")).toContain("Page 1 of 2");
  expect(await club.play("gm: [Next]")).toContain("Every public d6 rolled here counts");
});

test("rolls can be checked once the GM retires their secret, or the game ends", async () => {
  const club = await rolledGame();
  const check = async () => verify(await saved(club, "p1: /game export"));
  const [{ rolls } = {}] = club.query("select rolls from games");

  expect(await club.play("p1: /game dice retire:true")).toContain("Only the GM");
  expect(await check()).toContain(`No roll was checked.\n${rolls} rolls cannot be checked yet`);
  await club.play("gm: /game dice retire:true", "p1: /roll pool:d20");
  expect(await check()).toMatch(new RegExp(`Checked ${rolls} rolls.*\n1 roll cannot be checked yet`));
  await club.play("gm: /game end", "gm: /game start rules:supersystem", "p1: /roll pool:d20", "gm: /game end");
  expect(await check()).toContain(`Checked ${Number(rolls) + 2} rolls: every face is as its secret gives.\nCompare`);

  await club.play(`gm: /game import file:${club.file("game.json", (await saved(club, "p1: /game export")).text)}`);
  await club.play("p1: /roll pool:d20", "gm: /game end");
  expect(await check()).toMatch(new RegExp(`Checked 1 roll:.*\n${Number(rolls) + 2} rolls came with an import`));
});

test("verify fails, naming the roll, however the file has been doctored", async () => {
  const club = await rolledGame();
  await club.play("gm: /game dice retire:true", "p1: /roll pool:d20");
  const { text } = await saved(club, "p1: /game export");
  const lines = text.split("\n");
  const line = (mark: string) => `${lines.find((candidate) => candidate.includes(mark))}\n`;
  const last = Number(club.query("select rolls from games")[0]?.rolls) - 1;
  const face = (n: number) => new RegExp(`(?<="n":${n},"sides":\\d+,"faces":\\[)\\d+`);
  const other = (shown: string) => (shown === "1" ? "2" : "1");

  const doctored: [string, RegExp][] = [
    [text.replace(face(0), other), /^Roll 0 \(rolled, 2030-01-01 12:03 UTC\) shows .*, but its secret gives/],
    [text.replace(face(2), other), /^Roll 2 \(Wildman, goal-check, .*but its secret gives/],
    [text.replace(line('"n":1,'), ""), /^Roll 1 is missing/],
    [text.replace(line(`"n":${last - 1},`), ""), new RegExp(`^Roll ${last - 1} is missing.*retirement`)],
    [text.replace(`,\n${line(`"n":${last},`)}`, "\n"), new RegExp(`^Roll ${last} is missing.*end of the journal`)],
    [text.replace(line('"n":1,'), "$&$&"), /^Roll 1 comes a second time/],
    [text.replace('"n":1,', '"n":null,'), /^Roll 1 .* has no counter/],
    [text.replace('"n":1,', ""), /^Roll 1 .* has no counter/],
    [text.replace(/(?<="n":0,.*?),\d\]/, "]"), /^Roll 0 .* the number of dice as 4, where it should be 5/],
    [text.replace(/"goals":\d+/, '"goals":99'), /^Roll 0 .* the number of goals as 99/],
    [text.replace(/"total":\d+/, '"total":99'), /^Roll 1 .* the total as 99/],
    [text.replace('"success":true', '"success":false'), /^Roll 2 .* success as false/],
    [text.replace(/"secret":"./, '"secret":"x'), /from roll 0 .* does not match the hash/],
    [text.replace(/"hash":"\w+"/, `"hash":"${hashOf("other")}"`), /from roll 0 .* does not match the hash/],
    [text.replace(/,\{"kind":"secret-committed".*?\}/, ""), /^Roll 0 .* no hash committed before it/],
    [text.replace(face(0), other).replace(/"imported":false(?=.*"n":0)/, '"imported":true'), /^Roll 0 .* shows/],
  ];

  expect(await verify({ name: "game.json", text })).toContain(`Checked ${last} rolls`);
  for (const [changed, fault] of doctored) {
    const failure = await verify({ name: "game.json", text: changed }).catch((error: unknown) => error);
    expect(failure, String(fault)).toBeInstanceOf(HostError);
    expect((failure as HostError).message).toMatch(fault);
  }
  await expect(verify()).rejects.toThrow(/Cannot read .*absent.json/);
});

test("the documented test vector is what the bot rolls", () => {
  const page = readFileSync(new URL("../../../docs/dice.md", import.meta.url), "utf8");
  const given = (name: string) => new RegExp(`^${name} +(\\w+)$`, "m").exec(page)?.[1] ?? "";
  const rows = [...page.matchAll(/^\| (\d+) \| (\d+) \| ([\d ]+) \|$/gm)];
  const secret = given("secret");

  expect(hashOf(secret)).toBe(given("seal"));
  expect(createHmac("sha256", secret).update("0").digest("hex")).toBe(given("HMAC of 0"));
  expect(rows).toHaveLength(5);
  for (const [, n, sides, faces = ""] of rows)
    expect(facesUnder(secret, Number(n), faces.split(" ").length, Number(sides)).join(" ")).toBe(faces);
});

const ROLLS = 100_000;
const SECRET = hashOf("one game's secret");

/** Pearson's statistic, for how often each number came up against its chance. */
function chiSquared(seen: number[], chances: number[]) {
  const counts = chances.map(() => 0);
  for (const value of seen) counts[value] = (counts[value] ?? 0) + 1;
  return chances.reduce(
    (sum, chance, value) => sum + ((counts[value] ?? 0) - chance * seen.length) ** 2 / (chance * seen.length),
    0,
  );
}

const even = (outcomes: number) => Array.from({ length: outcomes }, () => 1 / outcomes);

// Each limit is the 99.9th percentile of chi-squared, for 5, 35 and 10 degrees of freedom.
test("under one secret, faces are even, and a roll tells nothing of the next or of its own second die", () => {
  const rolls = Array.from({ length: ROLLS }, (_, n) => facesUnder(SECRET, n, 2, 6).map((face) => face - 1));
  const firsts = rolls.map(([first = 0]) => first);
  const successive = (from: number) =>
    firsts.flatMap((face, n) => (n % 2 === from && n + 1 < ROLLS ? face * 6 + (firsts[n + 1] ?? 0) : []));

  expect(chiSquared(firsts, even(6))).toBeLessThan(20.52);
  expect(chiSquared(successive(0), even(36))).toBeLessThan(66.62);
  expect(chiSquared(successive(1), even(36))).toBeLessThan(66.62);
  expect(
    chiSquared(
      rolls.map(([first = 0, second = 0]) => first * 6 + second),
      even(36),
    ),
  ).toBeLessThan(66.62);
});

test("under one secret, 5D[2] scores as the exact odds say", () => {
  const odds = JSON.parse(readFileSync(new URL("../../fixtures/odds.json", import.meta.url), "utf8"));
  const { exactly } = odds.pools.find(({ pool }: { pool: string }) => pool === "5D[2]");
  let n = 0;
  const dice: Dice = { roll: (count, sides = 6) => ({ n, sides, faces: facesUnder(SECRET, n++, count, sides) }) };

  const goals = Array.from({ length: ROLLS }, () => rollGoals(dice, { dice: 5, rerolls: 2 }).goals);

  expect(exactly).toHaveLength(11);
  expect(chiSquared(goals, exactly)).toBeLessThan(29.59);
});
