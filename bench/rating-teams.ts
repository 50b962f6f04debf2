import { readFileSync } from "node:fs";
import { packageFile } from "../src/package-files.ts";
import { openField } from "../src/rules/battlefield/field.ts";
import { readMap } from "../src/rules/battlefield/map-text.ts";
import { type Dice, seededDice } from "../src/rules/dice/dice.ts";
import { type Trial, tryBattles } from "../src/rules/simulation/battles.ts";
import { superSheets } from "../src/rules/supersystem/sheets/format.ts";
import type { SuperSheet } from "../src/rules/supersystem/sheets/sheet.ts";

export type Pair = [SuperSheet[], SuperSheet[]];

const FIELDS = [openField(36, 36), readMap(readFileSync(packageFile("maps", "street.txt"), "utf8"), "street")];

function between(dice: Dice, least: number, most: number): number {
  return least - 1 + (dice.roll(1, most - least + 1).faces[0] ?? 1);
}

/** Figures in and a little beyond the range of the book's four, and on average one power of its own. */
function randomSheet(dice: Dice): SuperSheet {
  const from = (least: number, most: number): number => between(dice, least, most);
  const oneIn = (chances: number): boolean => from(1, chances) === 1;
  const pool = (least: number, most: number): string => `${from(least, most)}D${oneIn(4) ? "[1]" : ""}`;
  const style = from(1, 6);
  const limit = (): string => ["", ", once", ", uses 2", ", uses 3"][from(0, 3)] ?? "";
  const effect = (): string => ["", ", stuns", ", knocks down", ", pushes 4"][from(0, 3)] ?? "";
  const powers = [
    `Smash ${pool(6, 10)} (close${effect()}${limit()})`,
    `Bolt ${pool(4, 7)} (ranged${effect()}${limit()})`,
    `Daze ${pool(4, 6)} (mental, stuns${limit()})`,
    `Bomb ${pool(4, 7)} (ranged, blast ${from(1, 3)}${limit()})`,
    `Net ${pool(4, 7)} (ranged, vs Strength, holds${limit()})`,
    `Mend ${pool(2, 5)} (${oneIn(2) ? "close" : "ranged"}, heals${limit()})`,
    `Shield (+${from(1, 2)}D ${oneIn(2) ? "Dodge" : "Toughness"}${oneIn(2) ? " vs ranged" : ""})`,
    `Blink (teleport ${from(6, 12)}${limit()})`,
    "Fade (hides)",
  ];
  const stats = [
    `Stk ${pool(4, 8)} Str ${pool(2, 7)} Dge ${pool(3, 7)} Tou ${pool(3, 7)}`,
    `Mnd ${style === 1 ? pool(4, 7) : from(2, 4)} Res ${from(2, 5)} Sen ${from(2, 4)}`,
    `AP ${from(6, 12)} Vitality ${from(5, 12)}`,
    style === 1 && `Mental Attack ${pool(3, 6)}`,
    (style === 2 || style === 3) && `Ranged Attack ${pool(4, 7)}`,
    (style === 4 || style === 5) && `Weapon +${pool(2, 4)}`,
    oneIn(8) && `Regeneration ${from(1, 2)}D`,
    oneIn(6) && "Flight",
    ...powers.filter(() => oneIn(9)),
  ];
  return superSheets.read(stats.filter(Boolean).join(", "));
}

/** A seed is a pair of teams: two to four models a side, and at most one more on either. */
export function randomPair(seed: number): Pair {
  const dice = seededDice(seed);
  const size = between(dice, 2, 4);
  const team = (length: number): SuperSheet[] => Array.from({ length }, () => randomSheet(dice));
  return [team(size), team(Math.max(2, Math.min(4, size + between(dice, -1, 1))))];
}

/** A quarter of the battles from each edge of each field: the book's bare table, and the street. */
export function fightPair([first, second]: Pair, seed: number, battles: number): Omit<Trial, "rounds"> {
  const lineup = (name: string, sheets: SuperSheet[]) => ({
    name,
    members: sheets.map((sheet, place) => ({ name: `${name} ${place + 1}`, sheet })),
  });
  const dice = seededDice(-seed);
  const trials = FIELDS.map((field) =>
    tryBattles(
      { teams: [lineup("Red", first), lineup("Blue", second)], field, activation: "alternate" },
      dice,
      (fought) => fought < battles / FIELDS.length,
    ),
  );
  const total = (key: keyof Trial): number => trials.reduce((sum, trial) => sum + trial[key], 0);
  return { battles: total("battles"), won: total("won"), lost: total("lost") };
}
