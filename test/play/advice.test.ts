import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COMMANDS } from "../../commands/index.ts";
import { packageFile } from "../../src/package-files.ts";
import { readyAdventures } from "../../src/table/adventures/ready-made.ts";
import { openClub } from "./club.ts";

const REFUSED = /^\(only \w+ sees this\)\n[^|]/;

test("every command that the bot's words name exists, with the options that they give it", () => {
  const faults: string[] = [];
  let seen = 0;
  const files = ["src/rules", "src/table", "src/views", "src/interaction", "commands", "adventures"].flatMap((folder) =>
    readdirSync(packageFile(folder), { recursive: true, encoding: "utf8" })
      .filter((name) => /\.(ts|json)$/.test(name))
      .map((name) => packageFile(folder, name)),
  );
  const texts = files.flatMap(
    (file) => readFileSync(file, "utf8").match(/"(?:[^"\\\n]|\\.)*"|`(?:[^`\\\n]|\\.)*`/g) ?? [],
  );
  for (const [, name = "", rest = ""] of texts.flatMap((text) => [
    ...text.matchAll(/(?<=[ "`(])\/([a-z]+)\b((?:(?! \/)[^`"\\.;,])*)/g),
  ])) {
    seen++;
    const actions = COMMANDS.find((command) => command.name === name)?.actions ?? {};
    const [, subcommand = ""] = "" in actions ? [] : rest.split(/[ ,:]/);
    if (subcommand.startsWith("$")) continue;
    const options = actions[subcommand]?.options;
    const given = [...rest.matchAll(/ ([a-z]+):(?=\S)/g)].map(([, option = ""]) => option);
    if (!options || given.some((option) => !(option in options))) faults.push(`/${name}${rest}`);
  }
  expect(seen).toBeGreaterThan(150);
  expect(faults).toEqual([]);
});

test("an adventure's notes hold story, and no command to type", () => {
  const notes = readyAdventures().flatMap(({ scenes }) => scenes.flatMap((scene) => scene.notes));

  expect(notes.length).toBeGreaterThan(4);
  expect(notes.filter((note) => /\/[a-z]/.test(note))).toEqual([]);
});

test.each([
  ["pulp", "Indiana Jack", "vitality:6"],
  ["pulp", "Indiana Jack", "luck:4"],
  ["supersystem", "Wildman", "vitality:9"],
])("in %s, the way to give %s %s works", async (rules, name, value) => {
  const club = await openClub();
  await club.play(`gm: /game start rules:${rules}`, `p1: /character sample name:${name}`);
  const set = `gm: /gm set who:${name} ${value}`;
  const [, advice] = /use (\/.*)/.exec(await club.play(set)) ?? [];
  expect(await club.play(`gm: ${advice}`)).not.toMatch(REFUSED);
  expect(await club.play(set)).not.toMatch(REFUSED);
});

test("the victory's way to play again works, against the GM's cast too", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem",
    "p1: /character sample name:Zoya",
    "gm: /gm spawn name:Warbot",
    "gm: /scene start",
  );
  const [, command, options] = /(\/gm \w+) `(.*?)`/.exec(await club.play("gm: /gm damage who:Warbot amount:99")) ?? [];

  expect(await club.play(`gm: ${command} ${options}`)).toContain("Warbot regains 8");
  expect(await club.play("gm: [Rematch]")).toContain("Round 1");
});

test("a latecomer is told to join the scene, and only then to wait for a ping", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:supersystem", "p1: /character sample Wildman", "p3: /character sample Warbot");
  club.dice(4, 4, 1, 1);
  await club.play("gm: /scene start", "p1: [Team Wildman first]", "p2: /character sample Zoya");
  await club.play(
    "gm in #den: /game start rules:pulp",
    "p1 in #den: /character sample Bruno",
    "gm in #den: /scene start",
  );

  expect(await club.play("p2: /done")).toContain("Zoya is not in this scene. /scene join brings");
  await club.play("p2: /scene join");
  for (const line of ["/done", "/attack target:Warbot", "/orders plan:hold"])
    expect(await club.play(`p2: ${line}`)).toContain("Zoya has asked to join this scene, and waits for the GM's yes");
  expect(await club.play("gm: [Let them in]", "p2: /done")).toContain("You will be pinged");
  expect(await club.play("p2: /scene leave", "p2: /done")).toContain("You have no model left in this scene");
  expect(await club.play("p2 in #den: /character sample Sparks", "p2 in #den: /done")).toContain(
    "Sparks is not in this scene",
  );
});
