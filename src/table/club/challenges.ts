import type { BattleChallenge, Contender, Terms } from "../../records/challenge.ts";
import { awaitedBy, daysAfter, isWaiting, KEPT_DAYS } from "../../records/challenge.ts";
import type { Person } from "../../records/seats.ts";
import { seatOf } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { hashOf } from "../../records/table.ts";
import { CHALLENGE_RULES } from "../../rules/adventures/challenge-setup.ts";
import { sampleSaved } from "../../rules/collections/changes.ts";
import { requireUnderCap } from "../../rules/collections/fairness.ts";
import { rosterOf } from "../../rules/play/roster/teams.ts";
import { RULE_SETS } from "../../rules/referee/registry.ts";
import { idsOf, membersOf } from "../../rules/state/lookup.ts";
import { named, namesOf, pick } from "../../rules/text/names.ts";
import { listed, refuse } from "../../rules/text/refusal.ts";
import {
  challengeById,
  forgetChallenges,
  isUnchallengeable,
  saveChallenge,
  settleChallenge,
  setUnchallengeable,
  unfoughtOf,
} from "../../store/challenges.ts";
import type { Db } from "../../store/schema.ts";
import { Repeated } from "../core/errors.ts";
import type { Caller, Tables } from "../core/tables.ts";
import { tablesOf } from "../play/history.ts";
import { requireNoGame } from "../play/lifecycle.ts";
import { collectionOf } from "./collections.ts";

/** Of one person's, in `KEPT_DAYS`, that nobody has accepted. */
const MOST_UNACCEPTED = 10;
const MOST_A_SIDE = 50;

/** The teams that someone can field: their collection's, then any of another name in their games, or else the samples. */
export async function contendersOf(tables: Tables, userId: string): Promise<Contender[]> {
  const teams = (await collectionOf(tables, userId, CHALLENGE_RULES)).map(
    ({ id, roster }): Contender => ({ ...roster, origin: { game: null, team: id, members: namesOf(roster.members) } }),
  );
  for (const table of await tablesOf(tables, userId, "all")) {
    const { game, ledger } = table;
    if (game.rules !== CHALLENGE_RULES || ledger.challenge || ledger.lesson) continue;
    for (const team of game.teams.filter(({ owner }) => owner === seatOf(table, userId)?.seat)) {
      const origin = { game: table.id, team: team.id, members: idsOf(membersOf(game, team)) };
      if (!named(teams, team.name)) teams.push({ ...rosterOf(game, team), origin });
    }
  }
  const own = teams.filter(({ members }) => members.length > 0);
  return own.length > 0 ? own : sampleTeams();
}

function sampleTeams(): Contender[] {
  return RULE_SETS[CHALLENGE_RULES].sheets.samples
    .flatMap(({ name }) => sampleSaved([], { name, as: null, team: null }).teams)
    .map(({ roster }) => roster);
}

export function chooseContender(teams: readonly Contender[], typed: string | null, cap?: number): Contender {
  const [first, second] = teams;
  if (!first || (!typed && second)) refuse(`Which team: ${listed(namesOf(teams), "or")}? Name one with team.`);
  const team = typed ? pick(teams, typed, "SuperSystem team of yours") : first;
  if (team.members.length > MOST_A_SIDE)
    refuse(
      `A challenge takes at most ${MOST_A_SIDE} models a side, and ${team.name} has ${team.members.length}. Choose a smaller team.`,
    );
  requireUnderCap(team, cap);
  return team;
}

/** A battle needs its channel to itself, but the last challenge there makes way once it is decided. */
export function requireRoom(current: Table | null): void {
  if (!current?.ledger.challenge?.decided) requireNoGame(current);
}

export function placeOf({ guildId, channelId }: Caller): BattleChallenge["place"] {
  return guildId ? { guildId, channelId } : null;
}

export function requireOpponent({ user }: Caller, opponent: Person): void {
  if (opponent.bot) refuse("A bot takes no challenges. /spar is a battle against this one.");
  if (opponent.id === user.id) refuse("Challenge somebody else. /spar is a battle against the bot.");
}

/**
 * Stores a challenge. An `amended` one takes the place of an earlier one to the same person, who has been pinged already.
 * If that person's own challenge to the caller is still open, nothing is stored, and it is given back as `crossed`.
 */
export function issueChallenge(
  tables: Tables,
  caller: Caller,
  opponent: Person,
  terms: Terms,
): Promise<{ challenge: BattleChallenge; how: "new" | "amended" | "crossed" }> {
  const { interactionId: id, user } = caller;
  requireOpponent(caller, opponent);
  return tables.transaction(async (db) => {
    const at = tables.clock();
    if (await challengeById(db, id)) throw new Repeated();
    const unfought = await unfoughtOf(db, user.id, daysAfter(at, -KEPT_DAYS));
    const crossed = unfought.find((other) => other.challenger === opponent.id && isWaiting(other, at));
    if (crossed) return { challenge: crossed, how: "crossed" };
    if (await isUnchallengeable(db, opponent.id))
      refuse("They have asked not to be challenged. They can still challenge you.");
    const recent = unfought.filter(({ challenger }) => challenger === user.id);
    const earlier = recent.filter((other) => other.opponent === opponent.id);
    const inDays = (since: number): string => {
      const days = Math.ceil((daysAfter(since, KEPT_DAYS) - at) / daysAfter(0, 1));
      return days === 1 ? "tomorrow" : `in ${days} days`;
    };
    const spurned = earlier.findLast(
      (other) => other.state === "declined" || (other.state === "open" && !other.answer && !isWaiting(other, at)),
    );
    if (spurned)
      refuse(
        `They did not take up your last challenge. You can ask again ${inDays(spurned.at)}, and they can challenge you at any time.`,
      );
    if (recent.length >= MOST_UNACCEPTED)
      refuse(
        `You have made ${MOST_UNACCEPTED} challenges in ${KEPT_DAYS} days that were not accepted. Try again ${inDays(recent[0]?.at ?? at)}.`,
      );
    for (const other of earlier) await settleChallenge(db, other.id, "withdrawn");
    const challenge = {
      id,
      at,
      challenger: user.id,
      opponent: opponent.id,
      state: "open",
      place: placeOf(caller),
      terms,
      answer: null,
    } as const;
    await saveChallenge(db, challenge);
    await setUnchallengeable(db, user.id, false);
    const last = earlier.at(-1);
    return { challenge, how: last && !last.answer ? "amended" : "new" };
  });
}

/** The challenges that wait for someone's word. */
export async function challengesAwaiting({ db, clock }: Tables, userId: string): Promise<BattleChallenge[]> {
  const unfought = await unfoughtOf(db, userId, daysAfter(clock(), -KEPT_DAYS));
  return unfought.filter((challenge) => isWaiting(challenge, clock()) && awaitedBy(challenge) === userId);
}

/** The challenge, if it still waits for an answer. */
export async function openChallenge(db: Db, id: string, now: number): Promise<BattleChallenge> {
  const challenge = await challengeById(db, id);

  if (challenge && challenge.state !== "open")
    refuse(`That challenge has already been ${challenge.state}. /team challenge makes a new one.`);
  if (!challenge || !isWaiting(challenge, now))
    refuse("That challenge is no longer open. /team challenge makes a new one.");
  return challenge;
}

/** The challenge, if it waits for the caller to `accept` it, or to `fight` the team that it was accepted with. */
export async function challengeFor(
  db: Db,
  { user }: Caller,
  { id, step }: { id: string; step: "accept" | "fight" },
  now: number,
): Promise<BattleChallenge> {
  const challenge = await openChallenge(db, id, now);
  const { challenger, opponent, answer, terms } = challenge;
  if (step === "accept" && user.id === opponent && answer)
    refuse(`You have already accepted, with ${answer.roster.name}. The battle begins when they press Fight.`);
  if (step === "accept" && user.id === challenger)
    refuse(
      `That button is your opponent's. You are fielding ${terms.roster.name}. To field another, name it in a new /team challenge. /character sample makes one, if you give it a new team name.`,
    );
  if (step === "accept" && user.id !== opponent)
    refuse("That challenge is for somebody else to accept. /team challenge makes one of your own.");
  if (step === "fight" && (user.id !== challenger || !answer))
    refuse("Only the challenger can agree to fight that team. /team challenge makes a challenge of your own.");
  return challenge;
}

/** The opponent declines, or the challenger withdraws. */
export function callOff(tables: Tables, { user }: Caller, id: string): Promise<BattleChallenge> {
  return tables.transaction(async (db) => {
    const challenge = await openChallenge(db, id, tables.clock());
    if (![challenge.challenger, challenge.opponent].includes(user.id))
      refuse("That challenge is between two other people.");
    const state = user.id === challenge.opponent ? "declined" : "withdrawn";
    await settleChallenge(db, id, state);
    return { ...challenge, state };
  });
}

/** Until they next challenge somebody themselves. */
export function refuseChallenges(tables: Tables, { user }: Caller): Promise<void> {
  return tables.transaction((db) => setUnchallengeable(db, user.id, true));
}

export function forgetOldChallenges(tables: Tables): Promise<void> {
  return forgetChallenges(tables.db, daysAfter(tables.clock(), -KEPT_DAYS));
}

/** Changes whenever the team would be fielded differently, so that a button can stand for the team as it was shown. */
export function fingerprintOf({ name, members }: Contender): string {
  return hashOf(JSON.stringify([name, members.map(({ name, sheet, leader }) => [name, sheet, leader])])).slice(0, 8);
}
