import type { Pool } from "../../dice/goals.ts";
import type { Powers } from "../powers.ts";
import { eachPower } from "../powers.ts";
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
