import { setImmediate } from "node:timers/promises";
import glicko2 from "glicko2-lite";
import type { Results } from "../../rules/roster-files/career.ts";
import { fold } from "../../rules/text/names.ts";
import type { Result } from "../../store/results.ts";
import { battlesIn } from "../../store/results.ts";
import type { Tables } from "../core/tables.ts";

/** A player's line in the table, or one of their teams'. */
export interface Standing extends Results {
  place: number;
  /** The player's display name in their latest battle that knew it. */
  name: string | null;
  /** Null for a player, and for a team whose battles the reader could not have watched. */
  team: string | null;
  rating: number;
}

export interface Standings {
  players: Standing[];
  teams: Standing[];
}

/** With Glicko-2's doubt about the rating, and how erratic it takes the results to be. */
type Line = Omit<Standing, "place"> & { rd: number; vol: number };

/** Whom the standings are for. */
export interface Reader {
  /** Null when they are shown to a channel. */
  userId: string | null;
  canSee(channelId: string): boolean;
}

const NEWCOMER = { name: null, team: null, won: 0, drawn: 0, lost: 0, rating: 1500, rd: 350, vol: 0.06 };
const RESULTS_AT_ONCE = 500;

/** Two sides or more, with nobody playing against themselves. */
function isContest(battle: readonly Result[]): boolean {
  const sides = new Map(battle.map(({ seat, side }) => [seat, side]));
  return new Set(sides.values()).size > 1 && battle.every(({ seat, side }) => sides.get(seat) === side);
}

/**
 * Each battle is a rating period of its own. Allies are not rated against each other, and nor are two losers.
 * A former player has no line, and is rated against as a newcomer.
 */
function rate(lines: Map<string, Line>, battle: readonly Result[], keyOf: (result: Result) => string): void {
  const drawn = !battle.some(({ won }) => won);
  const entrants = new Map(
    battle.map((result) => [keyOf(result), { ...result, line: lines.get(keyOf(result)) ?? NEWCOMER }]),
  );
  for (const [key, { userId, name, side, won, line }] of entrants) {
    if (userId === null) continue;
    const games = [...entrants.values()]
      .filter((foe) => foe.side !== side && (drawn || foe.won !== won))
      .map((foe): [number, number, number] => [foe.line.rating, foe.line.rd, drawn ? 0.5 : Number(won)]);
    const outcome = drawn ? "drawn" : won ? "won" : "lost";
    const rated = glicko2(line.rating, line.rd, line.vol, games);
    lines.set(key, { ...line, ...rated, name: name ?? line.name, [outcome]: line[outcome] + 1 });
  }
}

function playerKey({ userId, seat }: Result): string {
  return userId ?? `seat ${seat}`;
}

function teamKey(result: Result): string {
  return `${playerKey(result)}/${fold(result.team)}`;
}

/** Neighbours share a place if they have the same rating, or the same wins, draws and losses. */
function ranked(lines: Map<string, Line>): Standing[] {
  const standings: Standing[] = [];
  for (const { name, team, won, drawn, lost, ...line } of [...lines.values()].sort((a, b) => b.rating - a.rating)) {
    const [above, rating] = [standings.at(-1), Math.round(line.rating)];
    const level = above?.rating === rating || (above?.won === won && above.drawn === drawn && above.lost === lost);
    standings.push({
      place: above && level ? above.place : standings.length + 1,
      name,
      team,
      won,
      drawn,
      lost,
      rating,
    });
  }
  return standings;
}

/** Worked out afresh each time, so that whatever undoes, erases or deletes a battle corrects it. */
export async function standingsIn({ db }: Tables, guildId: string, reader: Reader): Promise<Standings> {
  const players = new Map<string, Line>();
  const teams = new Map<string, Line>();
  let results = 0;
  for (const battle of await battlesIn(db, guildId)) {
    if (!isContest(battle)) continue;
    rate(players, battle, playerKey);
    rate(teams, battle, teamKey);
    const fought = battle.some(({ userId }) => userId !== null && userId === reader.userId);
    for (const result of battle) {
      const line = teams.get(teamKey(result));
      if (line?.team === null && (fought || reader.canSee(result.channelId))) line.team = result.team;
    }
    results += battle.length;
    if (results < RESULTS_AT_ONCE) continue;
    results = 0;
    await setImmediate();
  }
  return { players: ranked(players), teams: ranked(teams) };
}
