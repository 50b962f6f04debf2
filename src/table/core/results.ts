import type { Origin, Outing } from "../../records/challenge.ts";
import type { TableEvent } from "../../records/journal.ts";
import { seatNumbered } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { savedTeamNamed } from "../../rules/collections/collection.ts";
import { countOf } from "../../rules/play/roster/stock.ts";
import {
  careerOf,
  type Exploit,
  exceeds,
  MOST_EXPLOITS,
  NO_RESULTS,
  outcomeOf,
  summed,
} from "../../rules/roster-files/career.ts";
import { type Item, itemsIn, type Kit, plus, withItems } from "../../rules/roster-files/items.ts";
import type { EventOf } from "../../rules/state/events.ts";
import { membersOf } from "../../rules/state/lookup.ts";
import type { SavedTeam } from "../../rules/state/saved-team.ts";
import { named, namesOf } from "../../rules/text/names.ts";
import { attempt } from "../../rules/text/refusal.ts";
import { wakeLeague } from "../../store/leagues.ts";
import { addOuting, removeOuting } from "../../store/outings.ts";
import { addResults } from "../../store/results.ts";
import { replaceSavedTeams, savedTeamsOf } from "../../store/saved-teams.ts";
import type { Db } from "../../store/schema.ts";
import type { Update } from "./update.ts";

type Ending = EventOf<"scene-ended">;

function originKey(origin: Pick<Origin, "game" | "team"> | null | undefined): string | null {
  return origin ? `${origin.game ?? "saved"}/${origin.team}` : null;
}

/** Indexes a battle between people for the standings, with those alone who accepted it or played in it. */
function indexBattle({ table, writes }: Update, ending: Ending): void {
  const { id, game, ledger } = table;
  const { challenge, entries } = ledger;
  if (game.selfRun || ending.stopped || ending.teams.some(({ owner }) => typeof owner !== "number")) return;
  const results = game.teams.flatMap((team, index) => {
    const side = ending.records.find((record) => record.team === team.id)?.side;
    if (side === undefined) return [];
    const seats = challenge ? [index + 1] : ledger.played.flatMap((each) => (each.team === team.id ? each.seat : []));
    return seats.map((seat) => ({
      seat,
      team: challenge?.teams[index] ?? team.name,
      origin: challenge ? originKey(challenge.origins[index]) : originKey({ game: id, team: team.id }),
      side,
      won: side === ending.winner,
    }));
  });
  // Without its winner, it would read as a draw.
  if (results.some(({ won }) => won || ending.winner === null))
    writes.push((db) => addResults(db, { gameId: id, entry: entries, home: challenge?.home ?? null }, results));
}

/** By seat, what a challenge's battle came to for each team. */
function outingsOf({ game, ledger }: Table, { records, winner }: Ending): Outing[] {
  return game.teams.map((team, index) => {
    const members = membersOf(game, team);
    const originals = ledger.challenge?.origins[index]?.members ?? namesOf(members);
    const own = records.filter((record) => record.team === team.id);
    return {
      results: { ...NO_RESULTS, [outcomeOf(winner, own[0]?.side)]: 1 },
      members: own.map((record) => ({
        member: originals[members.findIndex(({ id }) => id === record.model)] ?? record.name,
        career: careerOf(record),
      })),
    };
  });
}

/** What a team brings home from an adventure. */
interface Spoils {
  exploit: Exploit | undefined;
  items: { member: number | string; items: Item[] }[];
}

/** A saved team is rested between outings, so it gains what it has found and is not short of what it has used. */
function addSpoils(roster: SavedTeam["roster"], { exploit, items }: Spoils): void {
  if (exploit) roster.exploits = [...(roster.exploits ?? []), exploit].slice(-MOST_EXPLOITS);
  for (const { member, items: carried } of items) {
    const saved = named(roster.members, `${member}`);
    for (const { name, count } of saved ? carried : []) {
      const had = itemsIn(saved?.sheet as Kit);
      const gain = { name, count: count - countOf(had, name) };
      // A sheet that is full stays as it is.
      if (saved && gain.count > 0)
        attempt(() => Object.assign(saved, { sheet: withItems(saved.sheet as Kit, plus(had, gain)) }));
    }
  }
}

export async function creditSaved(
  db: Db,
  userId: string,
  { name, origin }: { name: string; origin: Origin | null },
  outing: Outing,
  times: number,
  spoils?: Spoils,
): Promise<void> {
  const teams = await savedTeamsOf(db, userId);
  // An id is used again once its team has gone, so the team must still have one of those who fought.
  const same = teams.find(
    ({ id, roster }) => id === origin?.team && outing.members.some(({ member }) => named(roster.members, `${member}`)),
  );
  const roster = (same ?? savedTeamNamed(teams, name))?.roster;
  if (!roster) return;
  const results = summed(outing.results, roster.results, times);
  roster.results = exceeds(results, NO_RESULTS) ? results : undefined;
  for (const { member, career } of outing.members) {
    const saved = named(roster.members, `${member}`);
    const whole = summed(career, saved?.career, times);
    if (saved) saved.career = whole.scenes > 0 ? whole : undefined;
  }
  if (spoils) addSpoils(roster, spoils);
  await replaceSavedTeams(db, userId, teams);
}

/** Adds a challenge's result to the records of the teams that were fielded; or with `times` -1, takes it off. */
function credit({ table, writes }: Update, times: 1 | -1): void {
  const { outings = [], origins = [], teams = [] } = table.ledger.challenge ?? {};
  for (const [index, outing] of outings.entries()) {
    const [origin = null, name = "", userId] = [origins[index], teams[index], seatNumbered(table, index + 1)?.userId];
    if (origin?.game) {
      const key = { game_id: origin.game, team: origin.team, challenge: table.id };
      writes.push((db) => (times > 0 ? addOuting(db, key, outing) : removeOuting(db, key)));
    } else if (userId) writes.push((db) => creditSaved(db, userId, { name, origin }, outing, times));
  }
}

/**
 * Notes that a challenge's battle has just ended, or that its ending has been undone, and marks the ending as a
 * challenge's. Gives back the channel that must be told, if there is one.
 */
export function noteOutcome({ ledger: { challenge }, game }: Table, events: readonly TableEvent[]): string | null {
  if (!challenge || challenge.decided === !game.scene) return null;
  challenge.decided = !game.scene;
  challenge.pauseAsked = null;
  const ending = events.find((event) => event.kind === "scene-ended");
  if (ending) {
    ending.challenge = true;
    for (const team of ending.teams) team.name = challenge.teams[Number(team.owner) - 1] ?? team.name;
  }
  return challenge.home;
}

/** Brings the standings and the teams' records up to date with an update, whose entry is the journal's latest. */
export function recordResult(update: Update): void {
  const { table, events } = update;
  const { challenge } = table.ledger;
  const ending = events.find((event) => event.kind === "scene-ended");
  if (ending) {
    indexBattle(update, ending);
    table.ledger.played = [];
  }
  const league = challenge?.league;
  const reopened = events.some((event) => event.kind === "undo" && event.change === "done");
  if (league && (ending || reopened)) update.writes.push((db) => wakeLeague(db, league, update.now));
  if (challenge && ending) {
    challenge.outings = outingsOf(table, ending);
    credit(update, 1);
  } else if (challenge && table.game.scene) {
    credit(update, -1);
    challenge.outings = [];
  }
}
