import { readFileSync } from "node:fs";
import type { Dice } from "../../../src/rules/dice/dice.ts";

/** Figures computed with icepool (Albert Julius Liu), which shares no code with ours. */
export const reference: {
  pools: { pool: string; mean: number; exactly: number[] }[];
  opposed: { attacker: string; defender: string; attackerWins: number }[];
  attacks: (Record<"case" | "strike" | "dodge" | "damage" | "toughness", string> &
    Record<"hit" | "wounds" | "meanVitalityLost", number>)[];
} = JSON.parse(readFileSync(new URL("../../fixtures/odds.json", import.meta.url), "utf8"));

export function pool(text: string) {
  const [dice = 0, rerolls = 0] = (text.match(/\d+/g) ?? []).map(Number);
  return { dice, rerolls };
}

/** Dice that show these faces in turn, and throw when asked for more. */
export function showing(...faces: number[]): Dice {
  return {
    roll(count, sides = 6) {
      if (count > faces.length) throw new RangeError("The dice ran out");
      return { n: null, sides, faces: faces.splice(0, count) };
    },
  };
}

/** Plays every sequence of faces that `play` can meet, and gives each outcome with its chance. */
export function everyRoll<T>(play: (dice: Dice) => T, faces: number[] = []): { outcome: T; chance: number }[] {
  try {
    return [{ outcome: play(showing(...faces)), chance: 6 ** -faces.length }];
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return [1, 2, 3, 4, 5, 6].flatMap((face) => everyRoll(play, [...faces, face]));
  }
}

export function chanceOf<T>(rolls: { outcome: T; chance: number }[], happens: (outcome: T) => boolean) {
  return rolls.reduce((sum, { outcome, chance }) => sum + (happens(outcome) ? chance : 0), 0);
}
