import { isDeepStrictEqual } from "node:util";
import type { BattleChallenge, Contender, Odds, Terms } from "../../records/challenge.ts";
import { challengeTableSchema, SILENCE_DAYS } from "../../records/challenge.ts";
import { takeSeat } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { CHALLENGE_RULES, challengeOpening } from "../../rules/adventures/challenge-setup.ts";
import { newGame } from "../../rules/referee/registry.ts";
import { seenBy } from "../../rules/referee/seen.ts";
import { matchUp } from "../../rules/simulation/battles.ts";
import { ANYONE } from "../../rules/state/secrets.ts";
import { cutToFit, LIMITS } from "../../rules/text/limits.ts";
import { namesOf } from "../../rules/text/names.ts";
import { Refusal, refuse } from "../../rules/text/refusal.ts";
import { saveChallenge, settleChallenge, withdrawBetween } from "../../store/challenges.ts";
import { makeCurrent, tableInChannel } from "../../store/games.ts";
import { isNoted, noteInteraction } from "../../store/interactions.ts";
import { Repeated } from "../core/errors.ts";
import { finish, storeUpdate } from "../core/finish.ts";
import type { Caller, Tables } from "../core/tables.ts";
import type { Update } from "../core/update.ts";
import { blankTable, closeChallenge, commitSecret } from "../play/lifecycle.ts";
import { openScene } from "../play/open-scene.ts";
import { Simulator } from "../workers/simulator.ts";
import { challengeFor, openChallenge, placeOf, requireRoom } from "./challenges.ts";
/** Where a challenge is to be fought. */
export interface Venue {
  channelId: string;
  /** Makes the channel, under that id. Doing so twice does no harm. */
  open(name: string): Promise<void>;
}

/** Two teams, ready to fight. */
export interface Pairing {
  challenge: BattleChallenge;
  table: Table;
  /** Until it has, the table is not stored. */
  begun: boolean;
}

/** The table of a challenge, with its battle begun, in memory only. */
export async function openBattle(
  tables: Tables,
  place: Pick<Caller, "channelId" | "guildId">,
  challenge: Pick<BattleChallenge, "terms" | "challenger" | "opponent">,
  answer: Contender,
  home: string | null,
): Promise<Update> {
  const { roster, field, scenario, names } = challenge.terms;
  const table = blankTable(place, newGame(CHALLENGE_RULES, field));
  const update = tables.beginUpdate(table);
  for (const [index, id] of [challenge.challenger, challenge.opponent].entries())
    takeSeat(table, { id, name: names?.[index] ?? null, bot: false });
  commitSecret(update);
  await openScene(update, challengeOpening(roster, answer, SILENCE_DAYS, scenario)).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.needsGm)) throw error;
    refuse(error.why, "Field another team, or make a challenge on a larger map.");
  });
  table.name = cutToFit(namesOf(table.game.teams).join(" vs "), LIMITS.name);
  table.status = "playing";
  const origins = [roster.origin ?? null, answer.origin ?? null];
  table.ledger.challenge = challengeTableSchema.parse({
    home,
    teams: namesOf([roster, answer]),
    origins,
    cap: challenge.terms.cap,
    decided: false,
  });
  return update;
}

/**
 * Starts the battle. Whatever can be refused is tried before the thread is made, and nothing is stored until it has
 * been, so after any failure the challenge is still open. The courier posts the opening.
 */
function beginBattle(
  tables: Tables,
  caller: Caller,
  challenge: BattleChallenge,
  answer: Contender,
  venue: Venue,
): Promise<Table> {
  const { channelId } = venue;
  const { id, challenger, opponent } = challenge;
  return tables.inTurn(channelId, async () => {
    if (await isNoted(tables.db, caller.interactionId)) throw new Repeated();
    await openChallenge(tables.db, id, tables.clock());
    const last = await tables.transaction((db) => tableInChannel(db, channelId));
    requireRoom(last);
    const home = channelId === caller.channelId ? (last?.ledger.challenge?.home ?? null) : caller.channelId;
    const update = await openBattle(tables, { channelId, guildId: caller.guildId }, challenge, answer, home);
    const { table, now } = update;
    await finish(update, null);
    const closing = last && last.status !== "ended" ? tables.beginUpdate(last) : null;
    if (closing) {
      closeChallenge(closing);
      await finish(closing, null);
    }
    await venue.open(table.name);
    await tables.transaction(async (db) => {
      // It may have been withdrawn, or its maker erased, while Discord was answering.
      await openChallenge(db, id, now);
      await settleChallenge(db, id, "accepted");
      await withdrawBetween(db, [challenger, opponent]);
      await noteInteraction(db, caller.interactionId, now);
      if (closing) await storeUpdate(db, closing);
      await storeUpdate(db, update);
      await makeCurrent(db, table);
    });
    return table;
  });
}

/** Names aside, which a battle may have had to change. */
function fightsAlike(team: Contender, other: Contender | undefined): boolean {
  const sheetsOf = ({ members }: Contender): unknown => members.map(({ sheet, leader }) => ({ sheet, leader }));
  return other !== undefined && isDeepStrictEqual(sheetsOf(team), sheetsOf(other));
}

/** The odds for the challenger, if this team answered. One that does not fit the map is refused now, while another can be chosen. */
export async function sizeUp(
  tables: Tables,
  caller: Caller,
  challenge: BattleChallenge,
  roster: Contender,
): Promise<Odds | null> {
  const { table } = await openBattle(tables, caller, challenge, roster, null);
  return oddsOf(tables, table, challenge.terms);
}

/** The opponent accepts with a team, having seen these odds. The battle begins at once if the challenger knows it, and otherwise waits for them. */
export async function acceptChallenge(
  tables: Tables,
  caller: Caller,
  challenge: BattleChallenge,
  { roster, odds }: { roster: Contender; odds: Odds | null },
  venue: Venue,
): Promise<Pairing> {
  const { id, terms } = challenge;
  const { table, now } = await openBattle(tables, caller, challenge, roster, null);
  if (fightsAlike(roster, terms.known))
    return { challenge, table: await beginBattle(tables, caller, challenge, roster, venue), begun: true };
  // A challenge that was made by a menu has only the opponent's id.
  const names = terms.names?.with(1, caller.user.name);
  const answered = {
    ...challenge,
    terms: { ...terms, names },
    place: placeOf(caller),
    answer: { at: now, roster, odds },
  };
  await tables.transaction(async (db) => {
    if (await isNoted(db, caller.interactionId)) throw new Repeated();
    await challengeFor(db, caller, { id, step: "accept" }, now);
    await saveChallenge(db, answered);
    await noteInteraction(db, caller.interactionId, now);
  });
  return { challenge: answered, table, begun: false };
}

/** The challenger agrees to the team that they have been shown. */
export async function agreeToFight(
  tables: Tables,
  caller: Caller,
  challenge: BattleChallenge,
  venue: Venue,
): Promise<Pairing> {
  const { roster } = challenge.answer ?? refuse("That challenge has not been accepted yet.");
  return { challenge, table: await beginBattle(tables, caller, challenge, roster, venue), begun: true };
}

/** Two people are waiting to play, so a rougher figure will do. */
const simulator = new Simulator(3000);

/** How the bot fares with each of a new battle's teams. A battle that cannot be simulated is still fought. */
async function oddsOf({ chance, effort }: Tables, { game }: Table, { scenario }: Terms): Promise<Odds | null> {
  const [first = "", second = ""] = namesOf(game.teams);
  try {
    return await simulator.run({ ...matchUp(seenBy(game, ANYONE), first, second), scenario }, chance.loose, effort);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
