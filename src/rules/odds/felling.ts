import { atLeast, type Distribution } from "./distribution.ts";

/** One figure on a foe's sheet that makes it easier or harder to fell. */
export interface Lever {
  /** What stats call it. Of two levers with one name, the later overrules. */
  name: string;
  value: number;
  /** The furthest that it is worth taking, up or down. */
  limit: number;
  /** The stats that set it. */
  stats(value: number): string;
}

/** An attack that a hero can make again and again. */
export interface Onslaught<Foe> {
  with: string;
  /** A cheap guess at its worth, so that only the likeliest of a large party's are worked out. */
  promise: number;
  /** The mean number of them that fells this foe. */
  toFell(foe: Foe): number;
  /** What blunts it, in the order to lower them. */
  defences: Lever[];
}

/** How many attacks a GM expects a foe to take. These figures are ours. */
export interface Expected {
  least: number;
  usual: number;
  most: number;
}

/** How one game measures a foe. */
export interface Yardstick<Foe> {
  onslaughts(hero: Foe, foe: Foe): Onslaught<Foe>[];
  expected(foe: Foe): Expected;
  /** What an ordinary one of its kind has, and the most that a sheet holds. */
  vitality(foe: Foe): { usual: number; most: number };
}

/** The mean number of attacks that take away this much Vitality, where each costs n with the chance `losses[n]`. */
export function attacksToFell(losses: Readonly<Distribution>, vitality: number): number {
  const wounds = atLeast(losses, 1);
  if (wounds === 0) return Infinity;
  const needed = [0];
  for (let left = 1; left <= vitality; left++) {
    let after = 0;
    for (let lost = 1; lost < Math.min(left, losses.length); lost++)
      after += (losses[lost] ?? 0) * (needed[left - lost] ?? 0);
    needed.push((1 + after) / wounds);
  }
  return needed[vitality] ?? 0;
}
