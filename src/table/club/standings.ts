import { setImmediate } from "node:timers/promises";
import glicko2 from "glicko2-lite";
import type { Results } from "../../rules/roster-files/career.ts";
import { NO_RESULTS } from "../../rules/roster-files/career.ts";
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
  /** A cautious one: Glicko's estimate, less twice its deviation. */
  rating: number;
  provisional: boolean;
}

export interface Standings {
  players: Standing[];
  teams: Standing[];
}

/** With Glicko-2's doubt about the rating, and how erratic it takes the results to be. */
type Line = Omit<Standing, "place" | "provisional"> & { rd: number; vol: number };

/** Whom the standings are for. */
export interface Reader {
  /** Null when they are shown to a channel. */
  userId: string | null;
  canSee(channelId: string): boolean;
}

const NEWCOMER = { name: null, team: null, won: 0, drawn: 0, lost: 0, rating: 1500, rd: 350, vol: 0.06 };
/** A line is provisional until it has so many battles. */
export const SETTLED_AFTER = 5;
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

/** A team is known by where it came from, or else by its name. So it keeps its line when it is renamed, and a copy shares it. */
function teamKeys(): (result: Result) => string {
  const known = new Map<string, string>();
  return (result) => {
    const names = [result.origin && `at ${result.origin}`, `named ${fold(result.team)}`].flatMap((name) =>
      name ? `${playerKey(result)} ${name}` : [],
    );
    const key = names.map((name) => known.get(name)).find(Boolean) ?? `${names[0]}`;
    for (const name of names) known.set(name, key);
    return key;
  };
}

function cautious({ rating, rd }: Line): number {
  return rating - 2 * rd;
}

/** Neighbours share a place if they have the same rating, or the same wins, draws and losses. */
function ranked(lines: Map<string, Line>): Standing[] {
  const standings: Standing[] = [];
  for (const line of [...lines.values()].sort((a, b) => cautious(b) - cautious(a))) {
    const { name, team, won, drawn, lost } = line;
    const [above, rating] = [standings.at(-1), Math.round(cautious(line))];
    const level = above?.rating === rating || (above?.won === won && above.drawn === drawn && above.lost === lost);
    standings.push({
      place: above && level ? above.place : standings.length + 1,
      name,
      team,
      won,
      drawn,
      lost,
      rating,
      provisional: won + drawn + lost < SETTLED_AFTER,
    });
  }
  return standings;
}

function mayKnowTeams(reader: Reader, battle: readonly Result[]): boolean {
  return battle.some(
    ({ userId, channelId }) => (userId !== null && userId === reader.userId) || reader.canSee(channelId),
  );
}

/** Worked out afresh each time, so that whatever undoes, erases or deletes a battle corrects it. */
export async function standingsIn({ db }: Tables, guildId: string, reader: Reader): Promise<Standings> {
  const players = new Map<string, Line>();
  const teams = new Map<string, Line>();
  const teamKey = teamKeys();
  let results = 0;
  for (const battle of await battlesIn(db, guildId)) {
    if (!isContest(battle)) continue;
    rate(players, battle, playerKey);
    rate(teams, battle, teamKey);
    for (const result of battle) {
      const line = teams.get(teamKey(result));
      if (line && mayKnowTeams(reader, battle)) line.team = result.team;
    }
    results += battle.length;
    if (results < RESULTS_AT_ONCE) continue;
    results = 0;
    await setImmediate();
  }
  return { players: ranked(players), teams: ranked(teams) };
}

/** One battle, from one player's side. The teams are null if the reader could not have watched it. */
export interface PastBattle {
  at: number;
  outcome: keyof Results;
  team: string | null;
  foes: { name: string | null; team: string | null }[];
}

export interface PlayerRecord {
  name: string | null;
  /** The newest first. */
  battles: PastBattle[];
  /** The most often met first. */
  opponents: (Results & { name: string | null })[];
}

export async function recordOf({ db }: Tables, guildId: string, userId: string, reader: Reader): Promise<PlayerRecord> {
  const record: PlayerRecord = { name: null, battles: [], opponents: [] };
  const opponents = new Map<string | null, PlayerRecord["opponents"][number]>();
  for (const battle of await battlesIn(db, guildId)) {
    const own = battle.find((result) => result.userId === userId);
    if (!own || !isContest(battle)) continue;
    const drawn = !battle.some(({ won }) => won);
    const outcome = drawn ? "drawn" : own.won ? "won" : "lost";
    const teamOf = ({ team }: Result): string | null => (mayKnowTeams(reader, battle) ? team : null);
    const against = battle.filter(({ side, won }) => side !== own.side && (drawn || won !== own.won));
    const foes = [...new Map(against.map((foe) => [foe.seat, foe])).values()];
    record.name = own.name ?? record.name;
    record.battles.unshift({
      at: own.at,
      outcome,
      team: teamOf(own),
      foes: foes.map((foe) => ({ name: foe.name, team: teamOf(foe) })),
    });
    for (const { userId: id, name } of foes) {
      const tally = opponents.get(id) ?? { ...NO_RESULTS, name };
      opponents.set(id, { ...tally, name: name ?? tally.name, [outcome]: tally[outcome] + 1 });
    }
  }
  const met = ({ won, drawn, lost }: Results): number => won + drawn + lost;
  return { ...record, opponents: [...opponents.values()].sort((a, b) => met(b) - met(a)) };
}
