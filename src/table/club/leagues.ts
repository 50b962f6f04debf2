import type { Contender } from "../../records/challenge.ts";
import type { Entrant, League } from "../../records/league.ts";
import { type Bout, championsOf, fixturesFor, LEAGUE_LIMITS } from "../../rules/collections/league-table.ts";
import { readName } from "../../rules/text/names.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { isNoted, noteInteraction } from "../../store/interactions.ts";
import { deleteLeague, leagueChannelsOf, leagueIn, openAmong, saveLeague } from "../../store/leagues.ts";
import { winnersOf } from "../../store/results.ts";
import type { Db } from "../../store/schema.ts";
import { Repeated } from "../core/errors.ts";
import type { Caller, Tables } from "../core/tables.ts";
import { newGameId } from "../play/lifecycle.ts";
import { openBattle } from "./challenge-battle.ts";

/* What people do to a league. What follows from it is in `league-chores.ts`. */

export type LeagueBout = Bout & League["fixtures"][number];

/** A league as its battles now stand. */
export interface Season {
  league: League;
  bouts: LeagueBout[];
  /** By entrant. */
  left: boolean[];
  champions: number[];
}

export async function seasonOf(db: Db, league: League): Promise<Season> {
  const games = league.fixtures.flatMap(({ game }) => game ?? []);
  const [winners, open] = [await winnersOf(db, games), await openAmong(db, games)];
  const left = league.entrants.map((entrant) => entrant.left);
  const bouts = league.fixtures.map((fixture): LeagueBout => {
    const { game, sides } = fixture;
    const seat = game ? winners.get(game) : undefined;
    if (seat !== undefined)
      return { ...fixture, state: "fought", winner: seat === null ? null : (sides[seat - 1] ?? null) };
    if (game) return { ...fixture, state: open.has(game) ? "under way" : "void" };
    const [one, other] = sides.filter((side) => !left[side]);
    if (other !== undefined) return { ...fixture, state: "waiting" };
    return one === undefined ? { ...fixture, state: "void" } : { ...fixture, state: "forfeit", winner: one };
  });
  return { league, bouts, left, champions: league.status === "playing" ? championsOf(left, bouts) : [] };
}

export function isOver({ league, bouts }: Season): boolean {
  const settled = bouts.every(({ state }) => state !== "waiting" && state !== "under way");
  return league.status === "ended" || (league.status === "playing" && settled);
}

/** Whatever changes a channel's league takes its turn. */
export function inLeaguesTurn<T>(tables: Tables, channelId: string, work: () => Promise<T>): Promise<T> {
  return tables.inTurn(`league ${channelId}`, work);
}

/** The league here, or in the channel that this thread hangs from. */
export function readSeason(tables: Tables, { channelId, parentId }: Caller, id?: string): Promise<Season> {
  return tables.transaction(async (db) => {
    const league =
      (await leagueIn(db, parentId ?? channelId)) ??
      refuse("There is no league in this channel. /league start begins one.");
    if (id && id !== league.id) refuse("That league is gone. /league show has the one that is here now.");
    return seasonOf(db, league);
  });
}

/** Changes the league once, and leaves it due for whatever must follow. */
function revise(tables: Tables, caller: Caller, id: string, change: (season: Season) => unknown): Promise<Season> {
  return inLeaguesTurn(tables, caller.parentId ?? caller.channelId, async () => {
    if (await isNoted(tables.db, caller.interactionId)) throw new Repeated();
    const season = await readSeason(tables, caller, id);
    await change(season);
    return tables.transaction(async (db) => {
      await noteInteraction(db, caller.interactionId, tables.clock());
      await saveLeague(db, season.league, tables.clock());
      return seasonOf(db, season.league);
    });
  });
}

export function startLeague(
  tables: Tables,
  { interactionId, guildId, channelId, user }: Caller,
  terms: Pick<League, "name" | "cap" | "grounds">,
): Promise<League> {
  const league: League = {
    ...terms,
    id: newGameId(),
    guildId: guildId ?? refuse("A league is played in a server's channel."),
    channelId,
    name: readName(terms.name),
    organiser: user.id,
    status: "joining",
    entrants: [],
    fixtures: [],
    card: null,
    crowned: [],
    crownings: 0,
    trouble: null,
  };
  return inLeaguesTurn(tables, channelId, () =>
    tables.transaction(async (db) => {
      if (await isNoted(db, interactionId)) throw new Repeated();
      const last = await leagueIn(db, channelId);
      const season = last && (await seasonOf(db, last));
      if (season && (!isOver(season) || season.champions.join() !== last.crowned.join()))
        refuse(`${last.name} is still on in this channel. Its organiser can /league end it; or use another channel.`);
      await noteInteraction(db, interactionId, tables.clock());
      await saveLeague(db, league, null);
      return league;
    }),
  );
}

export function requireJoining({ name, status }: League): void {
  if (status !== "joining")
    refuse(`${name} has ${status === "ended" ? "ended" : "begun"}, so nobody can join it. /league show has its table.`);
}

function noteCard(league: League, messageId: string | null | undefined): void {
  const known = league.card?.messageId ?? messageId;
  if (known) league.card = { messageId: known, owed: true };
}

/** Enters a team, in place of any that its player had entered. `card` is the message with Join on it. */
export function joinLeague(
  tables: Tables,
  caller: Caller,
  id: string,
  roster: Contender,
  card: string,
): Promise<Season> {
  return revise(tables, caller, id, async ({ league }) => {
    const { id: userId, name } = caller.user;
    requireJoining(league);
    const others = league.entrants.filter((entrant) => entrant.userId !== userId);
    if (others.length >= LEAGUE_LIMITS.most)
      refuse(`A league has at most ${LEAGUE_LIMITS.most} players. Start another, in another channel.`);
    // A team that would not fit one of its maps is turned away now.
    for (const ground of league.grounds)
      await openBattle(tables, caller, { challenger: "1", opponent: "2", terms: { ...ground, roster } }, roster, null);
    league.entrants = [...others, { userId, name, roster, left: false }];
    noteCard(league, card);
  });
}

export function requireOrganiser({ organiser }: League, { user, manager }: Caller, what: string): void {
  if (user.id !== organiser && !manager) refuse(`Only its organiser, or someone with Manage Channels, can ${what}.`);
}

export function beginLeague(tables: Tables, caller: Caller, id: string, card: string | null): Promise<Season> {
  return revise(tables, caller, id, ({ league }) => {
    const { entrants, status } = league;
    requireOrganiser(league, caller, "begin the league");
    if (status !== "joining") refuse(`${league.name} has begun already. /league show has its table.`);
    if (entrants.length < LEAGUE_LIMITS.fewest)
      refuse(`A league needs ${LEAGUE_LIMITS.fewest} players, and this one has ${entrants.length}. Each presses Join.`);
    league.status = "playing";
    league.fixtures = fixturesFor(entrants.length).map((fixture) => ({
      ...fixture,
      notice: null,
      game: null,
      failures: 0,
    }));
    noteCard(league, card);
  });
}

export function requireOn(season: Season): void {
  if (isOver(season)) refuse(`${season.league.name} is over. /league start begins another.`);
}

export function entrantOf(season: Season, userId: string): Entrant {
  requireOn(season);
  const { entrants, name } = season.league;
  return entrants.find((each) => each.userId === userId && !each.left) ?? refuse(`You are not playing in ${name}.`);
}

function withdraw(league: League, entrant: Entrant): void {
  if (league.status === "joining") league.entrants = league.entrants.filter((each) => each !== entrant);
  else entrant.left = true;
  noteCard(league, null);
}

export function leaveLeague(tables: Tables, caller: Caller, id: string): Promise<Season> {
  return revise(tables, caller, id, (season) => withdraw(season.league, entrantOf(season, caller.user.id)));
}

export function endLeague(tables: Tables, caller: Caller, id: string): Promise<Season> {
  return revise(tables, caller, id, (season) => {
    requireOrganiser(season.league, caller, "end the league");
    requireOn(season);
    season.league.status = "ended";
    noteCard(season.league, null);
  });
}

/** Takes a user out of every league, as if they had left those that are still on. Says whether there were any. */
export async function eraseFromLeagues(tables: Tables, userId: string): Promise<boolean> {
  const channels = await leagueChannelsOf(tables.db, userId);
  const erase = async (db: Db, channelId: string): Promise<void> => {
    const league = await leagueIn(db, channelId);
    if (!league) return;
    const over = isOver(await seasonOf(db, league));
    const entrant = league.entrants.find((each) => each.userId === userId);
    if (league.organiser === userId) league.organiser = null;
    if (entrant)
      Object.assign(entrant, { userId: null, name: null, roster: { name: entrant.roster.name, members: [] } });
    if (entrant && !over) withdraw(league, entrant);
    const known = league.organiser || league.entrants.some((each) => each.userId);
    await (known ? saveLeague(db, league, tables.clock()) : deleteLeague(db, channelId));
  };
  for (const channelId of channels)
    await inLeaguesTurn(tables, channelId, () => tables.transaction((db) => erase(db, channelId)));
  return channels.length > 0;
}
