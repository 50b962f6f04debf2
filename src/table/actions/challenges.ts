import type { BattleChallenge, Contender, Terms } from "../../records/challenge.ts";
import { daysAfter, KEPT_DAYS, LAPSE_DAYS } from "../../records/challenge.ts";
import type { Person } from "../../records/seats.ts";
import { seatOf } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { rosterOf } from "../../rules/play/teams.ts";
import { CHALLENGE_RULES } from "../../rules/referee/challenge-setup.ts";
import { named, namesOf, pick } from "../../rules/text/names.ts";
import { listed, refuse } from "../../rules/text/refusal.ts";
import {
  addChallenge,
  challengeById,
  forgetChallenges,
  isUnchallengeable,
  settleChallenge,
  setUnchallengeable,
  unacceptedFrom,
} from "../../store/challenges.ts";
import type { Db } from "../../store/schema.ts";
import { Repeated } from "../core/errors.ts";
import type { Caller, Tables } from "../core/tables.ts";
import { collectionOf } from "./collections.ts";
import { tablesOf } from "./history.ts";
import { requireNoGame } from "./lifecycle.ts";

/** Of one person's, in `KEPT_DAYS`, that nobody has accepted. */
const MOST_UNACCEPTED = 10;
export const MOST_A_SIDE = 50;

/** The teams that someone can field: their collection's, then any of another name in their games. */
export async function contendersOf(tables: Tables, userId: string): Promise<Contender[]> {
  const teams = (await collectionOf(tables, userId, CHALLENGE_RULES)).map(({ roster }) => roster);
  for (const table of await tablesOf(tables, userId, "all")) {
    const { game, ledger } = table;
    if (game.rules !== CHALLENGE_RULES || ledger.challenge) continue;
    for (const team of game.teams.filter(({ owner }) => owner === seatOf(table, userId)?.seat))
      if (!named(teams, team.name)) teams.push({ ...rosterOf(game, team), name: team.name });
  }
  return teams.filter(({ members }) => members.length > 0);
}

export function chooseContender(teams: readonly Contender[], typed: string | null): Contender {
  const [first, second] = teams;
  if (!first)
    refuse(
      "You have no SuperSystem team yet. Take one with /character sample name:Wildman, in a direct message to the bot or a channel with no game, and try again.",
    );
  if (!typed && second) refuse(`Which team: ${listed(namesOf(teams), "or")}? Name one with team.`);
  const team = typed ? pick(teams, typed, "SuperSystem team of yours") : first;
  if (team.members.length > MOST_A_SIDE)
    refuse(
      `A challenge takes at most ${MOST_A_SIDE} models a side, and ${team.name} has ${team.members.length}. Choose a smaller team.`,
    );
  return team;
}

/** A battle needs its channel to itself, but the last challenge there makes way once it is decided. */
export function requireRoom(current: Table | null): void {
  if (!current?.ledger.challenge?.decided) requireNoGame(current);
}

/** Stores a challenge. One that is `amended` takes the place of an earlier one to the same person, who has been pinged already. */
export function issueChallenge(
  tables: Tables,
  caller: Caller,
  opponent: Person,
  terms: Terms,
): Promise<{ challenge: BattleChallenge; amended: boolean }> {
  const { interactionId: id, user } = caller;
  if (opponent.bot) refuse("A bot takes no challenges. /spar is a battle against this one.");
  if (opponent.id === user.id) refuse("Challenge somebody else. /spar is a battle against the bot.");
  return tables.transaction(async (db) => {
    const at = tables.clock();
    if (await challengeById(db, id)) throw new Repeated();
    if (await isUnchallengeable(db, opponent.id))
      refuse("They have asked not to be challenged. They can still challenge you.");
    const recent = await unacceptedFrom(db, user.id, daysAfter(at, -KEPT_DAYS));
    const earlier = recent.filter((other) => other.opponent === opponent.id);
    const inDays = (since: number): string => {
      const days = Math.ceil((daysAfter(since, KEPT_DAYS) - at) / daysAfter(0, 1));
      return days === 1 ? "tomorrow" : `in ${days} days`;
    };
    const spurned = earlier.findLast(
      (other) => other.state === "declined" || (other.state === "open" && hasLapsed(other, at)),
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

      terms,
    } as const;
    await addChallenge(db, challenge);
    await setUnchallengeable(db, user.id, false);
    return { challenge, amended: earlier.length > 0 };
  });
}

function hasLapsed({ at }: Pick<BattleChallenge, "at">, now: number): boolean {
  return now >= daysAfter(at, LAPSE_DAYS);
}

/** The challenge, if it still waits for an answer. */
export async function openChallenge(db: Db, id: string, now: number): Promise<BattleChallenge> {
  const challenge = await challengeById(db, id);

  if (challenge && challenge.state !== "open")
    refuse(`That challenge has already been ${challenge.state}. /team challenge makes a new one.`);
  if (!challenge || hasLapsed(challenge, now))
    refuse("That challenge is no longer open. /team challenge makes a new one.");
  return challenge;
}

export async function challengeFor(tables: Tables, { user }: Caller, id: string): Promise<BattleChallenge> {
  const challenge = await openChallenge(tables.db, id, tables.clock());
  if (challenge.opponent !== user.id)
    refuse("That challenge is for somebody else to accept. /team challenge makes one of your own.");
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
