import { createHmac, randomBytes } from "node:crypto";
import { hashOf } from "../../records/table.ts";
import { type Dice, dieFrom, facesOf } from "../../rules/dice/dice.ts";

/** Where a table's randomness comes from. Only tests and the practice table fix it. */
export interface Chance {
  newSecret(): string;
  /** The `n`th handful of dice under a game's secret. */
  faces(secret: string, n: number, count: number, sides: number): number[];
  /** For secret rolls and rolls outside a game, which no game's secret must reveal. */
  readonly loose: Dice;
}

/** Each handful has a generator of its own, seeded by an HMAC, so rolls that have been seen tell nothing of the next. */
export function facesUnder(secret: string, n: number, count: number, sides: number): number[] {
  const digest = createHmac("sha256", secret).update(String(n)).digest();
  const state = [0, 4, 8, 12].map((at) => digest.readInt32BE(at));
  return facesOf(dieFrom(state), count, sides);
}

function chanceFrom(newSecret: () => string): Chance {
  const secret = newSecret();
  let n = 0;
  return {
    newSecret,
    faces: facesUnder,
    loose: { roll: (count, sides = 6) => ({ n: null, sides, faces: facesUnder(secret, n++, count, sides) }) },
  };
}

export function realChance(): Chance {
  return chanceFrom(() => randomBytes(32).toString("hex"));
}

export function seededChance(seed: string): Chance {
  let made = 0;
  return chanceFrom(() => hashOf(`${seed}:${made++}`));
}
