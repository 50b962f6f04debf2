import type { Cell } from "../../../src/rules/battlefield/cells.ts";
import { openField } from "../../../src/rules/battlefield/field.ts";
import type { MapPicture, Token } from "../../../src/views/map/picture.ts";
import { at } from "../../rules/battlefield/fields.ts";

export function token(name: string, cell: Cell, changes: Partial<Token> = {}): Token {
  return { name, cell, side: 0, vitality: 6, maxVitality: 6, active: false, acted: false, ...changes };
}

export function duel(changes: Partial<MapPicture> = {}): MapPicture {
  return {
    field: openField(8, 8),
    title: "Round 1",
    scale: "1 cell = 1″",
    sides: ["Heroes", "Villains"],
    tokens: [
      token("Doc Shock", at("C7"), { active: true }),
      token("Warbot", at("F2"), { side: 1, vitality: 3, maxVitality: 8 }),
    ],
    reach: [],
    reachAndAttack: [],
    lastMove: null,
    lastShot: null,
    around: null,
    ...changes,
  };
}

/** As many models, sides and letters as the limits allow. */
export function crowd(): MapPicture {
  const tokens = Array.from({ length: 200 }, (_, index) =>
    token(
      `${"```🦊悟空".repeat(5)} ${index}`,
      { x: (index * 7) % 60, y: Math.floor(index * 0.3) },
      { side: index % 50, conditions: ["held", "stunned", "knocked down", "hidden"], active: index === 199 },
    ),
  );
  return duel({ field: openField(60, 60), title: "`🦊".repeat(500), sides: Array(50).fill("`".repeat(40)), tokens });
}
