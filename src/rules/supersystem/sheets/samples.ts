import type { Pool } from "../../dice/goals.ts";
import { ownPowerText } from "../powers/custom.ts";
import type { Powers } from "../powers/standard.ts";
import { eachPower } from "../powers/standard.ts";
import { buildSheet } from "./build.ts";
import { scanProfile } from "./scan.ts";
import type { SuperSheet } from "./sheet.ts";

function pool(dice: number, rerolls = 0): Pool {
  return { dice, rerolls };
}

function noPowers(): Powers & Pick<SuperSheet, "otherPowers"> {
  return {
    ...eachPower(
      () => null,
      () => false,
    ),
    otherPowers: [],
  };
}

/** The figures of the four profiles in SuperSystem 4th ed. Fast-Play (Scott Pyle, Four-Color Studios, 2014). */
export const SUPER_SAMPLES: readonly { name: string; sheet: SuperSheet }[] = [
  {
    name: "Wildman",
    sheet: {
      ...noPowers(),
      ap: 10,
      vitality: 7,
      strike: pool(8, 1),
      strength: pool(4),
      dodge: pool(7, 1),
      toughness: pool(4),
      mind: pool(2),
      resolve: pool(3),
      sense: pool(2),
      close: pool(8, 1),
      weapon: pool(4, 1),
    },
  },
  {
    name: "Zoya",
    sheet: {
      ...noPowers(),
      ap: 7,
      vitality: 12,
      strike: pool(5),
      strength: pool(7, 1),
      dodge: pool(4),
      toughness: pool(7, 2),
      mind: pool(2),
      resolve: pool(4),
      sense: pool(2),
      close: pool(7, 1),
      regeneration: pool(2),
    },
  },
  {
    name: "Doc Shock",
    sheet: {
      ...noPowers(),
      ap: 10,
      vitality: 6,
      strike: pool(8, 1),
      strength: pool(2),
      dodge: pool(4),
      toughness: pool(4),
      mind: pool(2),
      resolve: pool(4),
      sense: pool(3),
      close: pool(2),
      ranged: pool(6, 1),
    },
  },
  {
    name: "Warbot",
    sheet: {
      ...noPowers(),
      ap: 8,
      vitality: 8,
      strike: pool(6, 1),
      strength: pool(4),
      dodge: pool(3),
      toughness: pool(5),
      mind: pool(2),
      resolve: pool(4),
      sense: pool(3),
      close: pool(4),
      ranged: pool(6, 1),
    },
  },
];

/** Ours, to show the vocabulary of powers. */
export const OUR_SAMPLES: readonly { name: string; sheet: SuperSheet }[] = Object.entries({
  // A speedster.
  Quickstep: `Stk 7[1] Str 4 Dge 7[1] Tou 3 Mnd 3 Res 3 Sen 4 AP 16 Vitality 7
    Flurry 7D (close, knocks down), Blur (+1D Dodge vs ranged)`,
  // A telepath.
  "Madame Hush": `Stk 3 Str 2 Dge 4 Tou 4 Mnd 5 Res 6 Sen 4 AP 8 Vitality 6
    Mind Blast 5D[1] (mental, stuns), Unseen (hides, uses 2)`,
  // A brick.
  Bollard: `Stk 6 Str 7[1] Dge 3 Tou 7[1] Mnd 2 Res 4 Sen 2 AP 7 Vitality 12
    Haymaker 10D (close, pushes 4, once), Ground Slam 6D (close, blast 2, knocks down, uses 2)`,
  // A gadgeteer.
  Sprocket: `Stk 7[1] Str 3 Dge 5 Tou 4 Mnd 4 Res 3 Sen 3 AP 8 Vitality 8
    Rivet Gun 6D (ranged), Glue Bomb 6D (ranged, vs Strength, holds, uses 2), Force Field (+2D Toughness vs ranged)`,
  // A healer.
  "Sister Salve": `Stk 6 Str 3 Dge 5 Tou 5 Mnd 4 Res 5 Sen 3 AP 9 Vitality 9
    Healing Touch 4D (close, heals), Numbing Dart 5D (ranged, stuns)`,
  // A fire-thrower.
  "Cinder Jane": `Stk 7[1] Str 3 Dge 6 Tou 4 Mnd 3 Res 4 Sen 3 AP 9 Vitality 8
    Ember 5D (ranged), Fireball 6D (ranged, blast 2, uses 3), Blink (teleport 8, uses 2)`,
}).map(([name, stats]) => ({ name, sheet: buildSheet(scanProfile(stats), undefined) }));

export const READY_POWERS: readonly string[] = OUR_SAMPLES.flatMap(({ sheet }) => sheet.ownPowers ?? []).map(
  ownPowerText,
);

export const READY_HEROES: readonly { name: string; knack: string }[] = [
  { name: "Wildman", knack: "is fast and fierce" },
  { name: "Zoya", knack: "is hard to hurt" },
  { name: "Doc Shock", knack: "strikes from afar" },
  { name: "Cinder Jane", knack: "throws fire" },
];
