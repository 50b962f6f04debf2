import robin from "roundrobin";
import type { Results } from "../roster-files/career.ts";

/* A round robin, between entrants who are known by their places in its list. */

export const LEAGUE_LIMITS = { fewest: 3, most: 16, atOnce: 2 } as const;
export const POINTS: Results = { won: 3, drawn: 1, lost: 0 };

/** Of the two `sides`, the first has the first edge. */
export interface Fixture {
  round: number;
  sides: [number, number];
}

/** Everyone meets everyone once. With an odd number, one sits out each round. */
export function fixturesFor(entrants: number): Fixture[] {
  const places = Array.from({ length: entrants }, (_, place): number | null => place);
  const even = entrants % 2 === 0 ? places : [null, ...places];
  return robin(even.length, even).flatMap((pairs, round) =>
    pairs.flatMap((pair, board): Fixture[] => {
      // Turning every other pair round makes each player's edges alternate.
      const [first = null, second = null] = board % 2 === 1 ? pair.toReversed() : pair;
      return first === null || second === null ? [] : [{ round: round + 1, sides: [first, second] }];
    }),
  );
}

/** A `forfeit` was never fought. A `void` one counts for nobody: both have left, or its game has been deleted. */
export type Bout = Fixture &
  ({ state: "waiting" | "under way" | "void" } | { state: "fought" | "forfeit"; winner: number | null });

export function outcomeFor(bout: Bout, entrant: number): keyof Results | undefined {
  if (!("winner" in bout) || !bout.sides.includes(entrant)) return undefined;
  return bout.winner === null ? "drawn" : bout.winner === entrant ? "won" : "lost";
}

export interface Line extends Results {
  entrant: number;
  place: number;
  points: number;
}

/**
 * By points; then by the points won among those who are level; then by wins; then by the points of those whom each has
 * beaten, and half those of whom they drew with. Whoever is still level shares the place. Those who `left` come last.
 */
export function leagueTable(left: readonly boolean[], bouts: readonly Bout[]): Line[] {
  const entrants = [...left.keys()];
  const tally = (entrant: number, worth: (outcome: keyof Results, foe: number) => number): number =>
    bouts.reduce((sum, bout) => {
      const outcome = outcomeFor(bout, entrant);
      return outcome ? sum + worth(outcome, bout.sides[0] + bout.sides[1] - entrant) : sum;
    }, 0);
  const points = entrants.map((entrant) => tally(entrant, (outcome) => POINTS[outcome]));
  const count = (entrant: number, wanted: keyof Results): number =>
    tally(entrant, (outcome) => Number(outcome === wanted));
  const merits = entrants.map((entrant) => [
    Number(!left[entrant]),
    points[entrant] ?? 0,
    tally(entrant, (outcome, foe) => (points[foe] === points[entrant] && !left[foe] ? POINTS[outcome] : 0)),
    count(entrant, "won"),
    tally(entrant, (outcome, foe) => (points[foe] ?? 0) * { won: 1, drawn: 0.5, lost: 0 }[outcome]),
  ]);
  const ahead = (a: number, b: number): number =>
    merits[b]?.map((merit, index) => merit - (merits[a]?.[index] ?? 0)).find(Boolean) ?? 0;
  return entrants.toSorted(ahead).map((entrant) => ({
    entrant,
    place: 1 + entrants.filter((other) => ahead(other, entrant) < 0).length,
    points: points[entrant] ?? 0,
    won: count(entrant, "won"),
    drawn: count(entrant, "drawn"),
    lost: count(entrant, "lost"),
  }));
}

/** The first that can begin: neither of its players has their hands full. So one slow pair holds up nobody else. */
export function nextToOpen<Each extends Bout>(bouts: readonly Each[]): Each | undefined {
  const busy = (entrant: number): number =>
    bouts.filter(({ state, sides }) => state === "under way" && sides.includes(entrant)).length;
  return bouts.find(
    ({ state, sides }) => state === "waiting" && sides.every((side) => busy(side) < LEAGUE_LIMITS.atOnce),
  );
}

/** Nobody, until every battle is settled; and nobody without a point. */
export function championsOf(left: readonly boolean[], bouts: readonly Bout[]): number[] {
  if (bouts.some(({ state }) => state === "waiting" || state === "under way")) return [];
  return leagueTable(left, bouts).flatMap(({ entrant, place, points }) =>
    place === 1 && points > 0 && !left[entrant] ? entrant : [],
  );
}
