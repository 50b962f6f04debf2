import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { packageFile } from "../../src/package-files.ts";
import { readAdventure, writeAdventure } from "../../src/rules/adventures/file.ts";
import { ADVENTURE_LIMITS, adventureSchema } from "../../src/rules/adventures/format.ts";
import { THEN, WHEN } from "../../src/rules/play/events/words.ts";
import { DEEPEST } from "../../src/rules/text/nesting.ts";
import playtest from "../../src/table/adventures/playtest.ts";
import { RELEASED_ADVENTURE } from "../released/adventure.ts";

const page = readFileSync(packageFile("docs/adventures.md"), "utf8");
const block = (kind: string) => new RegExp(`^\`\`\`${kind}\n(.*?)\n\`\`\``, "ms").exec(page)?.[1] ?? "";
const example = block("json");

test("the published schema is the one that files are read with", async () => {
  const schema = z.toJSONSchema(adventureSchema, { io: "input" });

  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(packageFile("docs/adventure.schema.json"));
});

test("the page's example, the release's adventure and those that ship all pass the rehearsal, and survive being written", () => {
  const shipped = readdirSync(packageFile("adventures"))
    .filter((file) => file.endsWith(".json"))
    .map((file) => readFileSync(packageFile("adventures", file), "utf8"));

  for (const adventure of [example, RELEASED_ADVENTURE, ...shipped].map(readAdventure))
    expect(readAdventure(writeAdventure(adventure))).toEqual(adventure);
});

test("the page gives the limits, and a refusal, as they are", () => {
  const { bytes, scenes, parts, opening, notes } = ADVENTURE_LIMITS;

  expect(page).toContain(`${bytes / 1024} KiB, nested ${DEEPEST} deep, and ${scenes} scenes`);
  expect(page).toContain(
    `${parts} parts, ${opening.toLocaleString("en")} characters of opening and ${notes.toLocaleString("en")}`,
  );
  expect(() => readAdventure(example.replace("D4:E4", "Z4"))).toThrow(block("refusal"));
});

test("comments and trailing commas are passed over", () => {
  expect(readAdventure(example.replace('"private" }', '"private", }, // Keep them guessing'))).toEqual(
    readAdventure(example),
  );
});

test.each([
  ['"supersystem"', '"SUPERSYSTEM"'],
  ['"supersystem"', '" Super System "'],
  ['"door"', '"Door "'],
  ['"locked": true', '"locked": "Yes"'],
  ['"locked": true', '"locked": true, "key": null'],
  ['"The Toll Bridge"', '" The Toll Bridge  "'],
  ["[1, 2]", '["1", " 2"]'],
  [/"(?!cast-sheets)([a-z]+)":/g, (_, key) => `" ${key.toUpperCase()}":`],
])("a file with %s written as %s reads the same", (from, to) => {
  expect(readAdventure(example.replace(from, to))).toEqual(readAdventure(example));
});

test.each(["PULP", "Pulp Action", "pulp-action "])("the rules may be called “%s”", (rules) => {
  const scenes = [
    { name: "Dock", Map: "None", cast: [{ name: "Mate", stats: "", rank: "Sidekick", orders: { React: "FIRE" } }] },
  ];

  expect(readAdventure(JSON.stringify({ name: "Tide", rules, scenes }))).toMatchObject({
    rules: "pulp",
    scenes: [{ map: "none", cast: [{ rank: "sidekick", orders: { react: "fire" } }] }],
  });
});

test.each([
  ['"heroes"', '"heros"', "Line 10, scenes[0].heros: There is no such key"],
  ['"kind": "prize", ', "", "Line 17, scenes[0].things[1].kind: This is missing"],
  ['"kind": "door"', '"kind": "gate"', 'things[0].kind: Invalid option: expected one of "door"|"prize"'],
  ['"locked": true', '"locked": "maybe"', "things[0].locked: Invalid input: expected boolean"],
  ['"locked": true', '"locked": true, "locked": false', "Line 16: “locked” is given twice"],
  ['"locked": true', '"locked": true, "Locked": false', "Line 16: “locked” is given twice"],
  [
    '"locked": true',
    '"toughness": 0',
    "things[0].toughness: That Toughness cannot be 0. Give a whole number from 1 to 100. Nothing",
  ],
  ['"locked": true', '"key": "Takings", "sheetKey": "Pass"', "things[0]: A door has one key"],
  ['"at": "D2"', '"at": "D2", "vitality": 99', "cast[0]: Warbot's sheet has Vitality"],
  ['"things"', '"teams": [{ "name": "Cops", "side": "players" }], "things"', "teams[0]: None of this scene's cast"],
  ['"things"', '"teams": [{ "name": "The cast", "leader": "Lookout" }], "things"', "teams[0]: There is no member"],
  ['"difficulty": 3', '"difficulty": true', "difficulty: Invalid input: expected string, or expected number"],
  ['"##.+..##"', '"##.+"', "Line 9, scenes[0].map: Within the map: Line 7: this row is 4 wide"],
  ['"##.+..##"', "7", "scenes[0].map[6]: Invalid input: expected string"],
  [/"map": .*/, "", "scenes[0]: Things, goals and places need a map"],
  [/"map": .*/, '"map": "none",', "cast[0]: With no map, give a range"],
  ['"stats": "Wildman"', '"stats": "Strike lots"', "Line 13, scenes[0].cast[1]: "],
  ['"at": "D2"', '"at": "A2"', "Line 12, scenes[0].cast[0]: "],
  ["[1, 2]", "[1, 2000000000]", "A game holds at most 200 models"],
  ['"name": "Takings"', '"name": "gate"', "things[1]: That name is given twice"],
  ["carry Takings", "carry Crown", "Line 20, scenes[0].goals[0]: "],
  ['"private"', '"shy"', "cast-sheets cannot be “shy”"],
  ["Warbot has put", "so ".repeat(1001), "scenes[0].opening: This holds at most 3000 characters"],
  ['"south edge",', '"south edge"', "Line 11: The JSON breaks"],
  ['"south edge"', "[".repeat(5000), "Line 10: Brackets may be nested at most 20 deep"],
  [/^.*$/s, "", "That file is not an adventure"],
  ['"rules"', '"format": "cliffhanger-roster", "rules"', "a roster goes to /team import"],
])("a file with %s changed is refused, by place and cause", (from, to, refusal) => {
  expect(() => readAdventure(example.replace(from, to))).toThrow(refusal);
});

test("the page teaches every phrase of events, by an example that can be played to both its endings", async () => {
  const adventure = readAdventure([...page.matchAll(/^```json\n(.*?)\n```/gms)][1][1]);

  const { scenes } = await playtest({ adventure, seed: "docs", runs: 3, milliseconds: Infinity });

  for (const { example } of [...WHEN, ...THEN]) expect(page).toContain(`\`${example}\``);
  expect(scenes.map(({ tallies, stuck }) => tallies.some(({ played }) => played > 0) && stuck === 0)).toEqual([
    true,
    true,
    true,
  ]);
  expect(scenes[0].fired.toSorted()).toEqual([0, 1, 2]);
});
