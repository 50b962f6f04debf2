import type { Entrant, League } from "../../records/league.ts";
import { savedTeamNamed } from "../../rules/collections/collection.ts";
import { nextToOpen } from "../../rules/collections/league-table.ts";
import { MOST_EXPLOITS, NO_RESULTS } from "../../rules/roster-files/career.ts";
import { makeCurrent } from "../../store/games.ts";
import { deleteLeague, leagueChannelsDue, leagueIn, saveLeague } from "../../store/leagues.ts";
import { addOuting, removeOuting } from "../../store/outings.ts";
import { replaceSavedTeams, savedTeamsOf } from "../../store/saved-teams.ts";
import type { Db } from "../../store/schema.ts";
import { finish, storeUpdate } from "../core/finish.ts";
import type { Tables } from "../core/tables.ts";
import { applyIntents } from "../core/update.ts";
import { closeChallenge } from "../play/lifecycle.ts";
import { openBattle } from "./challenge-battle.ts";
import { type LeagueBout, type Season, seasonOf } from "./leagues.ts";

/*
 * What a league owes is worked out from what is stored, and each chore is stored as it is done. So after a crash at any
 * point, the next chore is simply worked out again.
 */

export type Chore = { season: Season } & (
  | { kind: "card"; messageId: string }
  | { kind: "notice" | "battle" | "concede"; bout: LeagueBout; number: number }
  | { kind: "crown" }
);

function choreOf(season: Season): Chore | undefined {
  const { league, bouts, left, champions } = season;
  if (league.card?.owed) return { season, kind: "card", messageId: league.card.messageId };
  if (league.status !== "playing") return undefined;
  const deserted = bouts.find(({ state, sides }) => state === "under way" && sides.some((side) => left[side]));
  if (deserted) return { season, kind: "concede", bout: deserted, number: bouts.indexOf(deserted) };
  // One whose notice is up comes first, so that no notice is left without its thread.
  const bout = bouts.find(({ state, notice }) => state === "waiting" && notice) ?? nextToOpen(bouts);
  if (bout) return { season, kind: bout.notice ? "battle" : "notice", bout, number: bouts.indexOf(bout) };
  return champions.join() === league.crowned.join() ? undefined : { season, kind: "crown" };
}

/** Their channels. */
export function leaguesDue({ db, clock }: Tables): Promise<string[]> {
  return leagueChannelsDue(db, clock());
}

/** Its channel has gone. */
export function dropLeague({ db }: Tables, { channelId }: League): Promise<void> {
  return deleteLeague(db, channelId);
}

/** With none, the league rests until it is woken. That is decided in one transaction, so no result can slip between. */
export function nextChore(tables: Tables, channelId: string): Promise<Chore | undefined> {
  return tables.transaction(async (db) => {
    const league = await leagueIn(db, channelId);
    const chore = league && choreOf(await seasonOf(db, league));
    if (league && !chore) await saveLeague(db, { ...league, trouble: null }, null);
    return chore;
  });
}

/** Stores a league that has been changed, to be looked at again after a `delay`. */
export function keepLeague(tables: Tables, league: League, delay = 0): Promise<void> {
  return tables.transaction((db) => saveLeague(db, league, tables.clock() + delay));
}

export function groundOf({ grounds }: League, { round }: LeagueBout): League["grounds"][number] {
  return grounds[(round - 1) % grounds.length] ?? { field: null };
}

export function playersOf({ entrants }: League, { sides }: LeagueBout): Entrant[] {
  return sides.flatMap((side) => entrants[side] ?? []);
}

/** Begins a battle, once `openThread` has made its thread. The game and the league's note of it are stored together. */
export async function beginBout(
  tables: Tables,
  { league }: Season,
  bout: LeagueBout,
  number: number,
  openThread: (name: string) => Promise<void>,
): Promise<void> {
  const [first, second] = playersOf(league, bout);
  const [fixture, channelId] = [league.fixtures[number], bout.notice];
  if (!first?.userId || !second?.userId || !fixture || !channelId) throw new Error("That battle cannot begin");
  const terms = { ...groundOf(league, bout), roster: first.roster, cap: league.cap, names: [first.name, second.name] };
  const challenge = { challenger: first.userId, opponent: second.userId, terms };
  const update = await openBattle(
    tables,
    { channelId, guildId: league.guildId },
    challenge,
    second.roster,
    league.channelId,
  );
  const { table } = update;
  if (table.ledger.challenge) table.ledger.challenge.league = league.id;
  await finish(update, null);
  // The teams' names may be what Discord objected to.
  await openThread(fixture.failures > 0 ? `League battle ${number + 1}` : table.name);
  const fixtures = league.fixtures.with(number, { ...fixture, game: table.id });
  await tables.inTurn(channelId, () =>
    tables.transaction(async (db) => {
      await storeUpdate(db, update);
      await makeCurrent(db, table);
      await saveLeague(db, { ...league, fixtures }, tables.clock());
    }),
  );
}

/** Whoever has left the league concedes, and the battle is closed so that they cannot take that back. */
export function concedeBout(tables: Tables, { left }: Season, { game, sides }: LeagueBout): Promise<void> {
  return tables.attend(game ?? "", async (update) => {
    const { table, events } = update;
    const owner = left[sides[0]] ? 1 : 2;
    if (table.game.scene) {
      events.push({ kind: "noted", topic: "table", text: "One of its players has left the league." });
      applyIntents(update, { owner, gm: false }, [{ kind: "concede" }]);
    }
    closeChallenge(update);
    await finish(update, null);
  });
}

/** Puts the title on the record of the team that an entrant's is a copy of, or takes it off. */
async function retitle(db: Db, league: League, { userId, roster }: Entrant, champion: boolean): Promise<void> {
  const exploit = { name: league.name, ending: "Champions", good: true, points: 0 };
  const { origin } = roster;
  if (origin?.game) {
    const key = { game_id: origin.game, team: origin.team, challenge: league.id };
    return champion ? addOuting(db, key, { results: NO_RESULTS, members: [], exploit }) : removeOuting(db, key);
  }
  const teams = userId ? await savedTeamsOf(db, userId) : [];
  const saved = (teams.find(({ id }) => id === origin?.team) ?? savedTeamNamed(teams, roster.name))?.roster;
  if (!userId || !saved) return;
  const had = saved.exploits ?? [];
  const last = had.findLast(({ name, ending }) => name === exploit.name && ending === exploit.ending);
  saved.exploits = champion ? [...had, exploit].slice(-MOST_EXPLOITS) : had.filter((each) => each !== last);
  await replaceSavedTeams(db, userId, teams);
}

/** Moves the title to those who have won, once the channel has been told. An undo can leave it with nobody. */
export function crown(tables: Tables, { league, champions }: Season): Promise<void> {
  return tables.transaction(async (db) => {
    for (const [place, entrant] of league.entrants.entries())
      if (champions.includes(place) !== league.crowned.includes(place))
        await retitle(db, league, entrant, champions.includes(place));
    await saveLeague(db, { ...league, crowned: champions, crownings: league.crownings + 1 }, tables.clock());
  });
}
