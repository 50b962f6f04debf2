import { describe, expect, test } from "vitest";
import {
  type Bout,
  championsOf,
  fixturesFor,
  leagueTable,
  nextToOpen,
} from "../../src/rules/collections/league-table.ts";
import { randomness } from "./random-play.ts";

const SIZES = Array.from({ length: 14 }, (_, index) => index + 3);
const stayed = (count: number) => Array<boolean>(count).fill(false);

/** "0>1" is a win for the first entrant over the second, and "0=1" is a draw. */
function played(results: string): Bout[] {
  return results.split(" ").map(([first, mark, second]) => ({
    round: 1,
    sides: [Number(first), Number(second)],
    state: "fought",
    winner: mark === ">" ? Number(first) : null,
  }));
}
const order = (count: number, results: string, left = stayed(count)) =>
  leagueTable(left, played(results)).map(({ place, entrant }) => `${place}:${entrant}`);

describe.each(SIZES)("a league of %i", (size) => {
  const fixtures = fixturesFor(size);

  test("pairs everyone once, nobody twice in a round, and shares out the edges", () => {
    expect(new Set(fixtures.map(({ sides }) => sides.toSorted().join())).size).toBe(fixtures.length);
    expect(fixtures).toHaveLength((size * (size - 1)) / 2);
    for (let entrant = 0; entrant < size; entrant++) {
      const own = fixtures.filter(({ sides }) => sides.includes(entrant));
      const edges = own.map(({ sides }) => sides.indexOf(entrant)).join("");
      expect(new Set(own.map(({ round }) => round)).size).toBe(size - 1);
      expect(Math.abs(edges.replaceAll("1", "").length - edges.replaceAll("0", "").length)).toBeLessThanOrEqual(1);
      expect(edges).not.toMatch(/000|111/);
    }
  });

  test("is played out round one battle that never ends, two at a time at most", () => {
    const { pick } = randomness(size);
    const bouts: Bout[] = fixtures.map((fixture) => ({ ...fixture, state: "waiting" }));
    const underWay = () => bouts.filter(({ state }) => state === "under way");
    for (;;) {
      for (let next = nextToOpen(bouts); next; next = nextToOpen(bouts)) next.state = "under way";
      const players = underWay().flatMap(({ sides }) => sides);
      expect(players.filter((each) => players.filter((other) => other === each).length > 2)).toEqual([]);
      const ending = pick(underWay().filter((bout) => bout !== bouts[0]));
      if (!ending) break;
      Object.assign(ending, { state: "fought", winner: pick([...ending.sides, null]) });
    }

    expect(bouts.filter(({ state }) => state !== "fought")).toEqual([bouts[0]]);
    expect(championsOf(stayed(size), bouts)).toEqual([]);
  });
});

describe("the table", () => {
  test("gives 3 points for a win and 1 for a draw", () => {
    expect(leagueTable(stayed(3), played("2>0 2=1 1>0"))).toMatchObject([
      { entrant: 1, place: 1, points: 4, won: 1, drawn: 1, lost: 0 },
      { entrant: 2, place: 1, points: 4 },
      { entrant: 0, place: 3, points: 0, lost: 2 },
    ]);
  });

  test("settles a tie by the results among those who are level", () => {
    expect(order(4, "1>0 0>2 0>3 1>3 2>1 3>2")).toEqual(["1:1", "2:0", "3:3", "4:2"]);
  });

  test("then by wins", () => {
    expect(order(5, "0=1 1>2 0=2 0=3 0=4").slice(0, 2)).toEqual(["1:1", "2:0"]);
  });

  test("then by the points of those beaten", () => {
    expect(order(4, "0=1 0>3 1>2 2>3").slice(0, 2)).toEqual(["1:1", "2:0"]);
  });

  test("shares a title that nothing settles, and gives none to someone who has left", () => {
    expect(championsOf(stayed(3), played("0>1 1>2 2>0"))).toEqual([0, 1, 2]);
    expect(championsOf([true, false, false], played("0>1 0>2 2>1"))).toEqual([2]);
  });
});
