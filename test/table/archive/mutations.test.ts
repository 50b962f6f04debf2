import { expect, test } from "vitest";
import { controlsOf } from "../../../src/practice/discord/controls.ts";
import { attempt, Refusal } from "../../../src/rules/text/refusal.ts";
import checkImport from "../../../src/table/archive/import-checks.ts";
import type { Club } from "../../play/club.ts";
import { type Random, randomness } from "../../rules/random-play.ts";
import { ambush, duel, saved } from "./games.ts";

type Holder = Record<string, unknown>;

function placesIn(value: unknown): [Holder, string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[value as Holder, key], ...placesIn(inner)]);
}

function refusalOf(file: unknown) {
  const read = attempt(() => checkImport(Buffer.from(JSON.stringify(file))));
  return read instanceof Refusal ? read.message : null;
}

test("each kind of inconsistency is refused by name", async () => {
  const { text } = await saved(await ambush(), "gm: /game export");
  const { game } = JSON.parse(text);
  const faults: [path: string, value: unknown, cause: string][] = [
    ["nextId", 3, "is not below nextId"],
    ["teams.1.id", 2, "id 2 is used twice"],
    ["models", game.models.toReversed(), "not in the order of their ids"],
    ["models.1.name", "indiana jäck", "more than one character called “indiana jack”"],
    ["models.1.name", "all", "“all” cannot be the name of a character"],
    ["models.0.team", 77, "Indiana Jack is in team 77, and there is none"],
    ["models.0.vitality", 4, "Indiana Jack has Vitality 4 of 3"],
    ["teams.0.owner", 9, "belongs to seat 9, and the game has 3"],
    ["teams.0.leader", 4, "is not one of its members"],
    ["scene.pieces.0.side", 5, "names side 5"],
    ["scene.pieces.0.model", 77, "names model 77"],
    ["scene.pieces.0.from", 99_999, "waits for a round later than the next"],
    ["scene.pieces.0.cell.x", 12, "Indiana Jack is off the battlefield"],
    ["scene.pieces.0.cell", game.scene.pieces[1].cell, "two models stand on"],
    ["scene.turn.agenda.0.action.target", 77, "an interrupted action names model 77"],
    ["scene", null, "belongs to a scene, and there is none"],
    ["questions.0.kind", "first", "Pulp Action has none"],
    ["questions.0.reason", "x".repeat(2001), "game.questions[0].reason is longer than 2000"],
    ["standing", 3, "Pulp Action has no target number"],
  ];

  expect(refusalOf(JSON.parse(text))).toBeNull();
  for (const [path, value, cause] of faults) {
    const file = JSON.parse(text);
    const keys = path.split(".");
    keys.slice(0, -1).reduce((holder, key) => holder[key], file.game)[keys.at(-1) ?? ""] = value;
    expect(refusalOf(file), path).toContain(cause);
  }
});

const ODD = [
  null,
  true,
  0,
  -1,
  1,
  2,
  7,
  60,
  999,
  1e9,
  2 ** 53,
  0.5,
  "",
  " ",
  "gm",
  "bot",
  "a:b",
  "x".repeat(40),
  [],
  {},
];

/** Mostly changes that keep the file's shape, since those are the ones that get past its schema. */
function mutate(file: Holder, { chance, pick, below }: Random): string {
  const places = placesIn(chance(75) ? file.game : file).filter(
    ([holder]) => !("damage" in holder && "simple" in holder) || chance(10),
  );
  const [holder, key] = pick(places.length > 0 ? places : placesIn(file));
  const old = holder[key];
  const [twin, twinKey] = pick(placesIn(file).filter(([other, at]) => typeof other[at] === typeof old));
  if (Array.isArray(holder) && chance(50)) holder.splice(Number(key), 1, ...(chance(50) ? [] : [old, old]));
  else if (chance(25)) holder[key] = pick(ODD);
  else if (typeof old === "boolean") holder[key] = !old;
  else if (typeof old === "number") holder[key] = chance(50) ? below(12) : old + pick([-1, 1]);
  else holder[key] = Array.isArray(old) ? [] : structuredClone(twin[twinKey]);
  return `${key}: ${JSON.stringify(old)?.slice(0, 60)} → ${JSON.stringify(holder[key])?.slice(0, 60)}`;
}

async function pressSomething(club: Club, where: string, random: Random) {
  const gm = club.standIn.as("gm", where);
  const message = gm.messages().findLast(({ components }) => components.length > 0);
  const controls = message ? controlsOf(message) : [];
  const control = random.pick(controls);
  if (!message || !control?.custom_id) return;
  await gm.press(message, control.custom_id, "options" in control ? [random.pick(control.options).value] : []);
  await club.service.bot.settled();
}

async function brawl() {
  const club = await duel();
  await club.play("gm: /gm skip", "gm: /gm place who:Wildman at:D4", "gm: /gm place who:Doc at:D6");
  for (const line of ["Wildman target:Doc approach:true", "Doc target:Wildman"])
    await club.play(`gm: /attack character:${line}`);
  await club.play("gm: /gm check who:Wildman skill:sense ask:true");
  return club;
}

const MUTANTS = 400;
const PLAYED = 15;

test.each([
  ["Pulp Action", ambush],
  ["SuperSystem", brawl],
])("a mutated %s file is refused with its cause, or can be played", async (_, setUp) => {
  const club = await setUp();
  const { text } = await saved(club, "gm: /game export");
  let [refused, played] = [0, 0];

  for (let seed = 1; seed <= MUTANTS; seed++) {
    const random = randomness(seed);
    const file = JSON.parse(text);
    const changes = Array.from({ length: 1 + random.below(3) }, () => mutate(file, random)).join("; ");
    const refusal = refusalOf(file);
    if (refusal) refused++;
    if (refusal || played === PLAYED) continue;

    const where = `mutant-${played++}`;
    const name = club.file("game.json", JSON.stringify(file));
    expect(await club.play(`gm in #${where}: /game import file:${name}`), changes).toContain("arrives from a file");
    for (const line of ["/game status", "/game recap", "/game log", "/turn"])
      await club.play(`gm in #${where}: ${line}`);
    for (let presses = 0; presses < 4; presses++) await pressSomething(club, where, random);
    expect(await club.play(`gm in #${where}: /game status`), changes).toContain("GM: @gm");
    expect([...club.takeErrors(), ...club.standIn.refused], `seed ${seed}: ${changes}`).toEqual([]);
  }
  expect(played).toBe(PLAYED);
  expect(refused).toBeGreaterThan(MUTANTS / 4);
});
