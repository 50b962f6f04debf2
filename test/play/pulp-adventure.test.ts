import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { adventureSchema } from "../../src/rules/referee/adventure-format.ts";
import { readyAdventures } from "../../src/table/actions/ready-made.ts";
import { openClub } from "./club.ts";

const SAMPLES = ["Indiana Jack", "Vera Storm", "Duke Malone"];

async function party(players: number, start = "gm: /game start rules:pulp") {
  const club = await openClub();
  await club.play(
    start,
    ...SAMPLES.slice(0, players).map((name, seat) => `p${seat + 1}: /character sample name:${name}`),
  );
  return club;
}

test("a new GM is playing in three commands, and alone sees the notes", async () => {
  const club = await party(1);

  const [story, notes] = (await club.play("gm: /gm adventure")).split("(only gm sees this)");

  expect(story).toContain("The Jade Heron: The Customs House");
  expect(story).not.toMatch(/Mags|needle/);
  expect(notes).toContain("**The desk** (Intuition, Difficult)");
  expect(await club.play("gm: /gm adventure")).toBe(`(only gm sees this)${notes}`);
  expect(await club.play("p1: /gm adventure notes:true")).toContain("Only the GM");
  expect(await club.play("p1: /game recap")).not.toMatch(/Mags|needle/);
});

test.each([
  [1, 4],
  [2, 8],
  [3, 8],
])("%i players meet %i thugs, and have a shot at once", async (players, thugs) => {
  const club = await party(players);
  await club.play("gm: /gm adventure");
  club.dice(6);

  expect(await club.play("gm: /gm adventure scene:2")).toMatch(/\[Fire at Thug \d\]/);
  expect(club.query("select name from characters where name like 'Thug%'")).toHaveLength(thugs);
  expect(club.query("select name from characters where name like 'Mags%'")).toEqual([]);
});

test("a table with no map is given ranges instead", async () => {
  const club = await party(1, "gm: /game start rules:pulp map:none");
  club.dice(6);

  expect(await club.play("gm: /gm adventure scene:2")).not.toContain("map.png");
  expect(await club.playForDice("p1: [Fire at Thug 1]")).toContain("Pistol at 10 cm");
});

test("reading ahead opens nothing, and undo goes back a scene", async () => {
  const club = await party(1);
  await club.play("gm: /gm adventure");

  expect(await club.play("gm: /gm adventure scene:2 notes:true")).toMatch(/^\(only gm.*\n.*notes: Pier Thirteen/);
  expect(await club.play("gm: /gm adventure")).toContain("notes: The Customs House");
  await club.play("gm: /gm adventure scene:2");
  expect(await club.play("gm: /gm adventure scene:2")).toMatch(/^\(only gm.*\n.*notes: Pier Thirteen/);
  expect(await club.play("gm: /gm adventure scene:1")).toContain("Pier Thirteen is still under way");
  await club.play("gm: /game undo");
  expect(await club.play("gm: /gm adventure")).toContain("notes: The Customs House");
});

test("a scene is played again with a fresh cast, and without the GM's own", async () => {
  const club = await party(1);
  await club.play("gm: /gm spawn name:Butler", "gm: /gm adventure scene:2", "gm: /gm damage who:Thug amount:1");

  const again = await club.play("gm: /scene end", "gm: /gm adventure scene:2");

  expect(again).toContain("Captain Kessler, Thug 1, Thug 2, Thug 3 and Thug 4");
  expect(again).not.toContain("Butler");
  expect(club.query("select name from characters where vitality = 0")).toEqual([]);
});

test("what stands in an adventure's way is named", async () => {
  const club = await party(0);

  expect(await club.play("gm: /gm adventure scene:2")).toContain("needs a hero");
  expect(await club.play("gm: /gm adventure scene:3")).toContain("Choose from 1 to 2");
  expect(await club.play("gm: /gm adventure name:Atlantis")).toContain("Choose from The Jade Heron");
  await club.play("p1: /character sample name:Vera Storm as:Mags Dooley");
  expect(await club.play("gm: /gm adventure")).toContain("needs the name Mags Dooley");
  await club.play("gm in #side: /game start rules:supersystem");
  expect(await club.play("gm in #side: /gm adventure")).toContain("no adventure for SuperSystem");
  expect(await club.play("gm in #side: /gm adventure name:heron")).toContain("is for Pulp Action");
});

test("an adventure's file is checked as it is loaded", () => {
  const text = readFileSync(new URL("../../adventures/jade-heron.json", import.meta.url), "utf8");
  const read = (from: string, to: string) => () => adventureSchema.parse(JSON.parse(text.replace(from, to)));

  expect(read("", "")()).toEqual(readyAdventures()[0]);
  expect(read('"heroes"', '"heros"')).toThrow();
  expect(read("....+......+....", "....+")).toThrow("this row is 5 wide");
});
