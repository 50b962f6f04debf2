import { setImmediate } from "node:timers/promises";
import glicko2 from "glicko2-lite";
import { fold } from "../../rules/text/names.ts";
import type { Result } from "../../store/results.ts";
import { battlesIn } from "../../store/results.ts";
import type { Tables } from "../core/tables.ts";

/** A player's line in the table, or one of their teams'. */
export interface Standing {
  userId: string;
  team: string | null;
  won: number;
  drawn: number;
  lost: number;
  rating: number;
  /** Glicko-2's doubt about the rating, and how erratic it takes the results to be. */
  rd: number;
  vol: number;
}

export interface Standings {
  players: Standing[];
  teams: Standing[];
}

const NEWCOMER = { won: 0, drawn: 0, lost: 0, rating: 1500, rd: 350, vol: 0.06 };
const RESULTS_AT_ONCE = 500;

type Known = Result & { userId: string };

/** Two sides or more, with every player still known, and nobody playing against themselves. */
function isContest(battle: Result[]): battle is Known[] {
  const sides = new Map(battle.map(({ userId, side }) => [userId, side]));
  return (
    !sides.has(null) &&
    new Set(sides.values()).size > 1 &&
    battle.every(({ userId, side }) => sides.get(userId) === side)
  );
}

/** Each battle is a rating period of its own. Allies are not rated against each other, and nor are two losers. */
function rate(lines: Map<string, Standing>, battle: readonly Known[], by: "player" | "team"): void {
  const drawn = !battle.some(({ won }) => won);
  const entrants = new Map(
    battle.map(({ userId, team, side, won }) => {
      const key = by === "team" ? `${userId}/${fold(team)}` : userId;
      return [key, { side, won, line: lines.get(key) ?? { ...NEWCOMER, userId, team: by === "team" ? team : null } }];
    }),
  );
  for (const [key, { side, won, line }] of entrants) {
    const games = [...entrants.values()]
      .filter((foe) => foe.side !== side && (drawn || foe.won !== won))
      .map((foe): [number, number, number] => [foe.line.rating, foe.line.rd, drawn ? 0.5 : Number(won)]);
    const outcome = drawn ? "drawn" : won ? "won" : "lost";
    lines.set(key, { ...line, ...glicko2(line.rating, line.rd, line.vol, games), [outcome]: line[outcome] + 1 });
  }
}

function ranked(lines: Map<string, Standing>): Standing[] {
  return [...lines.values()].sort((a, b) => b.rating - a.rating);
}

/** Worked out afresh each time, so that whatever undoes, erases or deletes a battle corrects it. */
export async function standingsIn({ db }: Tables, guildId: string): Promise<Standings> {
  const players = new Map<string, Standing>();
  const teams = new Map<string, Standing>();
  let results = 0;
  for (const battle of await battlesIn(db, guildId)) {
    if (!isContest(battle)) continue;
    rate(players, battle, "player");
    rate(teams, battle, "team");
    results += battle.length;
    if (results < RESULTS_AT_ONCE) continue;
    results = 0;
    await setImmediate();
  }
  return { players: ranked(players), teams: ranked(teams) };
}
