import { expect, test } from "vitest";
import { openClub } from "./club.ts";

const storyOf = (answer: string) =>
  answer
    .split("\n|\n")[0]
    ?.split("\n")
    .filter((line) => line.startsWith("| "))
    .map((line) => line.slice(2).replace(" [Dice]", ""));

/** Zoya is up, and the bot's four have yet to act. */
async function outnumbered(map: string, at: string) {
  const club = await openClub();
  await club.play(
    `gm: /game start rules:supersystem map:${map}`,
    "p1: /character create name:Zoya stats:Stk 1 Str 1 Dge 1 Tou 1 Mnd 1 Res 1 Sen 9 AP 7 Vitality 60",
    "p1: /orders initiative:first",
    "gm: /gm spawn name:Brute count:4 stats:Stk 6 Str 4 Dge 9 Tou 4 Mnd 1 Res 1 Sen 1 AP 7 Vitality 6",
    "gm: /scene start",
    "gm: /gm place who:Zoya at:C3",
    `gm: /gm place who:Brute at:${at}`,
    "gm: /team edit team:cast bot:True",
  );
  return club;
}

test("the bot's many blows are one line under my own, and Dice has all that is left out", async () => {
  const club = await outnumbered("12x12", "E5");

  const answer = await club.play("p1: /attack target:Brute 1 approach:True", "p1: [End turn]");
  expect(storyOf(answer)?.slice(-2)).toEqual([
    "💨 **Zoya** misses **Brute 1**.",
    expect.stringMatching(/^💥 \*\*Brute \d\*\* and 3 more hit \*\*Zoya\*\* for \d+ \(♥ \d+\/60\)\.$/),
  ]);
  const [, lost, left] = /for (\d+) \(♥ (\d+)/.exec(answer) ?? [];
  expect(Number(lost) + Number(left)).toBe(60);
  expect(answer).toContain("· Round 2");

  const pages = [await club.play("p1: [Dice]")];
  while (pages.at(-1)?.includes("[Next]")) pages.push(await club.play("p1: [Next]"));
  expect(pages.join()).toMatch(/Zoya\*\* moves C3.*The bot plays.*Round 2.*the first turn/s);
});

test("my move is never taken for one of the bot's, whose moves are one line", async () => {
  const club = await outnumbered("60x60", "BE57");

  await club.play("p1: [End turn]");
  expect(storyOf(await club.play("p1: [Advance on Brute 2]", "p1: [End turn]"))?.slice(-2)).toEqual([
    expect.stringMatching(/^👣 \*\*Zoya\*\* moves to \w+\.$/),
    expect.stringMatching(/^👣 \*\*Brute \d\*\* and 3 more move\.$/),
  ]);
});

test("shots at two targets say how each fared", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp map:none",
    "p1: /character sample name:Indiana Jack",
    "gm: /gm spawn name:Thug count:3",
    "gm: /orders react:never",
  );
  club.dice(6, 1);
  await club.play("gm: /scene start", "gm: /gm place who:Thug at:10");
  club.dice(...Array(30).fill(1));

  const answer = await club.play("p1: /attack target:Thug 2", "p1: [Fire at Thug 1]");
  expect(answer).toContain("**Indiana Jack** misses **Thug 2** and **Thug 1**.");
});

test("a hit is not said to have had no effect while its saving throw is owed", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp map:none",
    "p1: /character sample name:Indiana Jack",
    "p2: /character sample name:Vera Storm",
    "p2: /orders react:never saves:ask",
  );
  club.dice(6, 1);
  await club.play("gm: /scene start");
  club.dice(6);

  const answer = await club.play("p1: /attack target:Vera range:4");

  expect(storyOf(answer)?.at(-1)).toMatch(/\*\*Indiana Jack\*\* hits \*\*Vera Storm\*\*\.$/);
  expect(answer).toContain("saving throw");
});
