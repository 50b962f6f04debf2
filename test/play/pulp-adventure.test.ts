import { expect, test } from "vitest";
import { readAdventure } from "../../src/rules/adventures/file.ts";
import type { Adventure } from "../../src/rules/adventures/format.ts";
import { cuesOf } from "../../src/rules/adventures/opening.ts";
import { staging } from "../../src/rules/adventures/staging.ts";
import { openField } from "../../src/rules/battlefield/field.ts";
import type { Owner } from "../../src/rules/dice/dice.ts";
import { seededDice } from "../../src/rules/dice/dice.ts";
import { referee } from "../../src/rules/referee/referee.ts";
import { newGame, rulesOf } from "../../src/rules/referee/registry.ts";
import type { Intent } from "../../src/rules/state/intents.ts";
import { ownerOf } from "../../src/rules/state/lookup.ts";
import { inPlay } from "../../src/rules/state/pieces.ts";
import { named } from "../../src/rules/text/names.ts";
import { readyAdventures } from "../../src/table/adventures/ready-made.ts";
import { RELEASED_ADVENTURE } from "../released/adventure.ts";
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

test("a new GM is playing in three commands and a tap, and alone sees the notes", async () => {
  const club = await party(1);

  const [story, notes] = (await club.play("gm: /gm adventure", "gm: [Open The Jade Heron]")).split(
    "(only gm sees this)",
  );

  expect(story).toContain("Port Sombra, 1936");
  expect(story).not.toMatch(/Mags|needle/);
  expect(notes).toContain("**Mags Dooley**, his lookout");
  expect(await club.play("gm: /gm adventure notes:True")).toBe(`(only gm sees this)${notes}`);
  expect(await club.play("p1: /gm adventure notes:true")).toContain("Only the GM");
  expect(await club.play("p1: /game recap")).not.toMatch(/Mags|needle/);
});

test.each([
  [1, 4],
  [2, 8],
  [3, 12],
])("%i players meet %i thugs, and have a shot at once", async (players, thugs) => {
  const club = await party(players);
  await club.play("gm: /gm adventure scene:1", "gm: /gm reveal who:Mags", "gm: /scene end");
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
  await club.play("gm: /gm adventure scene:1");

  expect(await club.play("gm: /gm adventure scene:2 notes:true")).toMatch(/^\(only gm.*\n.*notes: Pier Thirteen/);
  expect(await club.play("gm: /gm adventure notes:True")).toContain("notes: The Customs House");
  await club.play("gm: /scene end", "gm: /gm adventure scene:2");
  expect(await club.play("gm: /gm adventure scene:2")).toMatch(/^\(only gm.*\n.*notes: Pier Thirteen/);
  expect(await club.play("gm: /gm adventure scene:1")).toContain("Pier Thirteen is still under way");
  await club.play("gm: /game undo");
  expect(await club.play("gm: /gm adventure notes:True")).toContain("notes: The Customs House");
});

test("a scene is played again with a fresh cast, and without the GM's own", async () => {
  const club = await party(1);
  await club.play("gm: /gm spawn name:Butler", "gm: /gm adventure scene:2", "gm: /gm damage who:Thug amount:1");

  const [again] = (await club.play("gm: /scene end", "gm: /gm adventure scene:2")).split("(only gm sees this)");

  expect(again).toContain("Captain Kessler, Thug 1, Thug 2, Thug 3, Thug 4 and Bosun");
  expect(again).not.toContain("Butler");
  expect(club.query("select name from characters where vitality = 0")).toEqual([]);
});

test("what stands in an adventure's way is named", async () => {
  const club = await party(0);

  expect(await club.play("gm: /gm adventure scene:2")).toContain("needs a hero");
  expect(await club.play("gm: /gm adventure scene:7")).toContain("Choose from 1 to 6");
  expect(await club.play("gm: /gm adventure name:Atlantis")).toContain("Choose from The Jade Heron");
  await club.play("p1: /character sample name:Vera Storm as:Mags Dooley");
  expect(await club.play("gm: /gm adventure scene:1")).toContain("needs the name Mags Dooley");
  await club.play("gm in #side: /game start rules:supersystem");
  expect(await club.play("gm in #side: /gm adventure name:heron")).toContain("is for Pulp Action");
});

test.each(["", "map:none"])(
  "the first scene needs neither turns nor its GM: the IOU wins Mags over, and she stays (%s)",
  async (map) => {
    const club = await party(2, `gm: /game start rules:pulp ${map}`);
    await club.play("gm: /gm adventure scene:1");
    club.dice(...Array(40).fill(6));

    await club.play("p1: [Search Strongbox]", "p1: [Take IOU]", "p1: [Go to Crates]");
    expect(await club.play("p1: [Talk to Mags]")).toMatch(/shows IOU.*Otto.*on the side of The heroes/s);
    expect(await club.play("p2: [Take Manifest]")).toContain("Pier Thirteen");
    expect(await club.play("p2: [Leave by Window]")).toContain("Victory to The heroes");

    expect(await club.play("gm: [Storm Pier Thirteen]")).toMatch(/Sitting out.*Mags Dooley/);
    await club.play("gm: /scene join who:Mags");
    expect(await club.play("gm: /scene end", "gm: [Next scene]")).not.toMatch(/Mags[^\n]*removed from the game/);
    expect(await club.play("gm: /scene join who:Mags")).toMatch(/Aboard Lorry:[^|]*Mags/);
    expect(await club.play("gm: /scene end", "gm: /gm adventure scene:1")).toMatch(
      /Mags Dooley, .* removed from the game/,
    );
    expect(await club.play("gm: /gm reveal who:Mags")).toContain("[Talk to Mags Dooley]");
  },
);

test.each(["", "map:none"])(
  "in the chase, a slow turn is fatal unless a Driving roll makes up for it (%s)",
  async (map) => {
    const club = await party(1, `gm: /game start rules:pulp ${map}`);
    await club.play("p1: /orders react:never");
    const chase = async (moves: number) => {
      club.dice(...Array(200).fill(6));
      let told = await club.play("gm: /gm adventure scene:3");
      for (let turn = 1; !told.includes("Victory"); turn++) {
        for (let move = 0; move < (turn === 1 ? 1 : moves) && !told.includes("Victory"); move++) {
          told = await club.play("p1: /move to:towards Temple gate");
          expect(told).toContain("drives **Lorry**");
        }
        if (!told.includes("Victory")) told = await club.play("p1: /done", "gm: [All done]");
      }
      return told;
    };

    expect(await chase(2)).toContain("Victory to Kessler's gang");
    expect(await chase(3)).toContain("Victory to The heroes");
  },
);

test("a namesake of an adventure's villain opens no scene of it", async () => {
  const club = await party(1);
  await club.play("gm: /gm spawn name:Captain Kessler team:Kessler's gang");

  expect(await club.play("gm: /gm adventure name:heron")).toMatch(/notes: The Customs House/);
});

/** The heroes do all that they can to end it: Kessler if he is in range, a dash towards him if not, and then the thugs. */
function overBeforeTheGmPlays(adventure: Adventure, seed: number, mapped: boolean) {
  const dice = seededDice(seed);
  let game = newGame("pulp", mapped ? openField(24, 24) : null);
  const tried = (owner: Owner, ...intents: Intent[]) => {
    const ruling = referee(game, { owner, gm: owner === "gm" }, intents, dice);
    if (ruling.ok) game = ruling.game;
    return ruling.ok;
  };
  for (let seat = 1; seat <= 1 + (seed % 3); seat++)
    tried(seat, { kind: "sample", sample: SAMPLES[(seat + (seed >> 2)) % 3] });
  expect(tried("gm", ...cuesOf(game, staging(game, adventure, adventure.scenes[1])).map(({ intent }) => intent))).toBe(
    true,
  );
  const gang = () => inPlay(game).filter((model) => ownerOf(game, model) === "gm");
  while (game.scene && gang().length > 1 && named(gang(), "Captain Kessler")) {
    const [hero] = rulesOf(game).up(game);
    if (game.questions.length > 0) expect(tried("gm", { kind: "skip" })).toBe(true);
    else if (ownerOf(game, hero) === "gm") return false;
    else {
      const deeds: Intent[] = [
        { kind: "attack", target: "Captain Kessler" },
        ...(seed % 2 ? [{ kind: "move", to: "Captain Kessler" } as const] : []),
        { kind: "attack", target: "nearest" },
        { kind: "done" },
      ];
      expect(deeds.some((deed) => tried(ownerOf(game, hero), deed))).toBe(true);
    }
  }
  return true;
}

test.each([true, false])(
  "in 48 gunfights (map: %s), Kessler and one of his men always stand for the GM's first tap",
  (mapped) => {
    const seeds = Array.from({ length: 48 }, (_, seed) => seed);

    // The same heroes do end the fight as it was released.
    const released = readAdventure(RELEASED_ADVENTURE);
    expect(seeds.some((seed) => overBeforeTheGmPlays(released, seed, mapped))).toBe(true);
    expect(seeds.filter((seed) => overBeforeTheGmPlays(readyAdventures()[0], seed, mapped))).toEqual([]);
  },
  30_000,
);
