import { expect, test } from "vitest";
import { deadEnds } from "../../src/rules/adventures/dead-ends.ts";
import { readAdventure } from "../../src/rules/adventures/file.ts";
import playtest from "../../src/table/adventures/playtest.ts";
import { readyAdventures } from "../../src/table/adventures/ready-made.ts";
import { openClub } from "./club.ts";

const MAP = ["########", "#..#...#", "#......#", "#..#...#", "########", "#......#", "#......#", "########"];
const GATE = {
  name: "Gate",
  kind: "door",
  at: "D3",
  locked: true,
  key: "Key",
  skill: "Strength",
  difficulty: "extreme",
};
const key = (at: string) => ({ name: "Key", kind: "prize", at });

function vault(things: object[], before: object[] = []) {
  const events = [
    { when: "Stairs is entered", then: "win" },
    { when: "round 9 begins", then: "lose" },
  ];
  const hall = { name: "Hall", map: MAP, turns: false, heroes: "B2:C4", events, next: { win: "Home", loss: "Cell" } };
  const scenes = [
    ...before,
    { ...hall, things: [...things, { name: "Stairs", kind: "zone", at: "F4" }] },
    { name: "Home", ending: "good" },
    { name: "Cell", ending: "bad" },
    { name: "Attic" },
  ];
  return JSON.stringify({ name: "The Vault", rules: "pulp", scenes });
}

const GIFT = { name: "Porch", events: [{ when: "the scene begins", then: "give Key" }] };

test.each([
  ["a key on the near side", vault([GATE, key("B3")]), []],
  ["a key from an earlier scene", vault([GATE], [GIFT]), []],
  ["a key behind its own door", vault([GATE, key("F2")]), ["key-behind-door"]],
  [
    "a key that is found behind its own door",
    vault([GATE, { ...key("B3"), hidden: true }, { name: "Desk", kind: "prop", at: "F2", uncovers: "Key" }]),
    ["key-behind-door"],
  ],
  ["a key that nothing gives", vault([GATE]), ["key-never-given"]],
  [
    "a choice that needs what only a later scene gives",
    vault([key("B3")], [{ name: "Porch", next: "Hall", choices: [{ label: "Sneak", next: "Hall", needs: "Key" }] }]),
    ["key-never-given"],
  ],
  ["a prize in a sealed room", vault([key("C7")]), ["walled-off"]],
])("dead ends, with %s", (_, file, kinds) => {
  expect(deadEnds(readAdventure(file)).map(({ kind }) => kind)).toEqual(kinds);
});

test("a playtest reports each scene in private, with a chart, and names what is wrong", async () => {
  const club = await openClub({ effort: 1 });
  club.file("vault.json", vault([GATE, key("F2")]));

  const report = await club.play("p1: /odds adventure file:vault.json");

  expect(report).toMatch(/^\(only p1 sees this\)/);
  expect(report).toContain("The bot played it 300 times");
  expect(report).toMatch(/\*\*Hall\*\*: won \d\d% · \d+% · \d+% · \d+%\n.*0\.0 rounds and 0\.0 wounds a hero/);
  expect(report).toContain("In Hall, Key is behind its own door, **Gate**.");
  expect(report).toMatch(/\d+ runs got stuck in \*\*Hall\*\*/);
  expect(report).toContain("Scenes never reached: Attic.");
  expect(report).toContain("Endings never reached: Cell.");
  expect(report).toContain("In Hall, this never came about: round 9 begins.");
  expect(report).toContain("(file: playtest.png)");
});

test("a player in the adventure is told only how often it ends well, and cannot name one that is unopened", async () => {
  const club = await openClub();
  club.file("vault.json", vault([GATE, key("B3")]));
  await club.play(
    "gm: /game start rules:pulp",
    "p1: /character sample name:Bruno",
    "gm: /gm adventure file:vault.json notes:True",
  );

  expect(await club.play("p1: /odds adventure name:The Vault")).toContain("There is no adventure called");
  await club.play("gm: /gm adventure scene:1");
  const report = await club.play("p1: /odds adventure");
  expect(report).toContain("A good ending: ");
  expect(report).not.toMatch(/Hall|Home|Attic|round 9|png/);
  expect(await club.play("gm: /odds adventure")).toContain("Scenes never reached: Attic.");
});

test.each(readyAdventures())("$name is a whole story, in which no run is stuck", async (adventure) => {
  const { scenes } = adventure;

  const report = await playtest({ adventure, seed: "quick", runs: 4, milliseconds: Infinity });

  expect(scenes.length).toBe(6);
  expect(scenes.flatMap(({ ending }) => ending ?? [])).toEqual(["good", "bad"]);
  expect(scenes.some(({ turns }) => turns === false) && scenes.some(({ choices }) => choices?.length)).toBe(true);
  expect(report.deadEnds).toEqual([]);
  expect(report.scenes.filter(({ stuck }) => stuck > 0)).toEqual([]);
  expect(report.runs.map(({ played }) => played)).toEqual([4, 4, 4, 4]);
});
