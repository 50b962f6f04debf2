import type { Terms } from "../records/challenge.ts";
import type { Person } from "../records/seats.ts";
import { seatOf, takesPart } from "../records/seats.ts";
import type { Table } from "../records/table.ts";
import { fieldFor } from "../rules/adventures/scenario.ts";
import { rosterOf } from "../rules/play/roster/teams.ts";
import { listed, refuse } from "../rules/text/refusal.ts";
import { lastBout, readGround } from "../table/adventures/ready-made.ts";
import { readyScenarios } from "../table/adventures/scenarios.ts";
import { acceptChallenge, agreeToFight, type Pairing, sizeUp, type Venue } from "../table/club/challenge-battle.ts";
import {
  callOff,
  challengeFor,
  chooseContender,
  contendersOf,
  fingerprintOf,
  issueChallenge,
  refuseChallenges,
  requireOpponent,
  requireRoom,
} from "../table/club/challenges.ts";
import type { Press } from "../views/message/presses.ts";
import type { Reply } from "../views/message/reply.ts";
import { whisper } from "../views/message/reply.ts";
import {
  acceptedCard,
  calledOffReply,
  challengeCard,
  challengerPicker,
  crossedCard,
  crossedElsewhere,
  pairingPreview,
  teamPicker,
} from "../views/pages/challenges.ts";
import type { Call, Response } from "./call.ts";
import { inPublic } from "./sharing.ts";

type ChallengePress = Extract<Press, { kind: "challenge" }>;

/** Asked when a challenge is made, and again when it is accepted. */
export async function requireVenue(
  { tables, caller, threads, missingBot, lacking, uninvited }: Call,
  what = "A challenge",
): Promise<void> {
  if (!caller.guildId) refuse("A challenge is made in a server's channel. Here, /spar is a battle against the bot.");
  if (missingBot())
    refuse(
      `${what} needs the bot itself in this server, which has only its commands. Whoever hosts it has the link that adds it.`,
    );
  const missing = threads?.lacking() ?? lacking().filter((name) => /^(View|Send)/.test(name));
  if (missing.length > 0)
    refuse(
      `${what} needs the bot to have ${listed(missing)} in this channel. Someone who manages the channel can grant that in its permissions.`,
    );
  if (uninvited()) refuse("This is a private thread. @mention the bot here once to let it in, and try again.");
  if (!threads) requireRoom(await tables.find({ ...caller, parentId: null }));
}

export async function makeChallenge(
  call: Call,
  opponent: Person,
  team: string | null,
  ground: Omit<Terms, "roster">,
): Promise<Reply> {
  await requireVenue(call);
  const roster = chooseContender(await contendersOf(call.tables, call.caller.user.id), team, ground.cap);
  return postChallenge(call, opponent, { roster, ...ground });
}

async function postChallenge(call: Call, opponent: Person, terms: Terms): Promise<Reply> {
  const { tables, caller } = call;
  const names = [caller.user.name, opponent.name];
  const { challenge, how } = await issueChallenge(tables, caller, opponent, { names, ...terms });
  const { place } = challenge;
  if (how === "crossed" && place && place.channelId !== caller.channelId) return crossedElsewhere(challenge, place);
  return inPublic(call, () =>
    how === "crossed" ? crossedCard(challenge) : challengeCard(challenge, how === "amended"),
  );
}

/** On the usual terms, a menu can ask which team. */
export async function challengeAsUsual(call: Call, opponent: Person, fingerprint = ""): Promise<Response> {
  await requireVenue(call);
  requireOpponent(call.caller, opponent);
  const teams = await contendersOf(call.tables, call.caller.user.id);
  const picked = teams.filter((each) => !fingerprint || fingerprintOf(each) === fingerprint);
  if (picked.length !== 1) return { replace: challengerPicker(opponent.id, teams) };
  return postChallenge(call, opponent, { roster: chooseContender(picked, null), ...readGround(null, null) });
}

/** A rematch is another challenge, with the same team, map and scenario, for the other player to accept. */
export async function challengeAgain(call: Call, table: Table): Promise<Reply> {
  const own = seatOf(table, call.caller.user.id);
  const team = own && table.ledger.challenge?.teams[own.seat - 1];
  if (!team) refuse("A rematch is for its two players to ask. /team challenge makes a challenge of your own.");
  const other = table.seats.find((seat) => seat !== own && takesPart(table, seat));
  const theirs = table.game.teams.find(({ owner }) => owner === other?.seat);
  if (!other?.userId || !theirs) refuse("Your opponent has gone. /team challenge finds you another.");
  const scenario =
    readyScenarios().find((each) => each.id === table.game.scene?.scenario?.id) ??
    (await lastBout(call.tables, table))?.scenario;
  const field = scenario ? fieldFor(scenario) : table.game.field;
  return makeChallenge(call, { id: other.userId, name: other.name, bot: false }, team, {
    field,
    scenario,
    cap: table.ledger.challenge?.cap,
    known: rosterOf(table.game, theirs),
  });
}

/** A thread that hangs from this card; or where none can be made, the channel itself. */
function venueAt({ caller, threads }: Call, card: string): Venue {
  return { channelId: threads ? card : caller.channelId, open: async (name) => threads?.open(card, name) };
}

/** `answered` is the card that has now had its answer. */
async function told(call: Call, answered: string, pairing: Pairing): Promise<Response> {
  const { challenge, table, begun } = pairing;
  await Promise.all([
    call.removeButtons(answered),
    begun && call.threads?.admit(table.channelId, [challenge.challenger, challenge.opponent]),
  ]);
  const card = await inPublic(call, () => acceptedCard(pairing));
  return begun ? { table, posted: null, hidden: [], forGm: [], trouble: null, aside: card } : card;
}

const CHANGED = "That team has changed since it was shown, so nothing was accepted.";

/** The opponent picks a team, is shown the pairing in private, and then accepts it as it was shown. */
async function answer(call: Call, { id, team, ...press }: ChallengePress): Promise<Response> {
  const { tables, caller } = call;
  const challenge = await challengeFor(tables.db, caller, { id, step: "accept" }, tables.clock());
  await requireVenue(call);
  const card = press.card || (call.messageId ?? "");
  const teams = await contendersOf(tables, caller.user.id);
  const picked = teams.filter((each) => !team || fingerprintOf(each) === team);
  if (picked.length === 0) return { replace: { ...teamPicker(challenge, card, teams), content: CHANGED } };
  if (picked.length > 1) return teamPicker(challenge, card, teams);
  const roster = chooseContender(picked, null, challenge.terms.cap);
  if (press.answer === "pick")
    return { replace: pairingPreview(challenge, card, roster, await sizeUp(tables, caller, challenge, roster)) };
  const [battles, won = 0, lost = 0] = press.odds.split("-").map(Number);
  const odds = battles ? { battles, won, lost } : null;
  return told(call, card, await acceptChallenge(tables, caller, challenge, { roster, odds }, venueAt(call, card)));
}

async function fight(call: Call, { id }: ChallengePress): Promise<Response> {
  const { tables, caller } = call;
  const challenge = await challengeFor(tables.db, caller, { id, step: "fight" }, tables.clock());
  await requireVenue(call);
  const card = call.messageId ?? "";
  return told(call, card, await agreeToFight(tables, caller, challenge, venueAt(call, card)));
}

async function decline(call: Call, { id, card }: ChallengePress): Promise<Reply> {
  const challenge = await callOff(call.tables, call.caller, id);
  const answered = call.onPanel ? card : call.messageId;
  if (answered) await call.removeButtons(answered);
  return inPublic(call, () => calledOffReply(challenge));
}

export async function pressedChallenge(call: Call, press: ChallengePress): Promise<Response> {
  const { tables, caller } = call;
  if (press.answer === "pick" || press.answer === "accept") return answer(call, press);
  if (press.answer === "make") return challengeAsUsual(call, { id: press.id, name: null, bot: false }, press.team);
  if (press.answer === "fight") return fight(call, press);
  if (press.answer === "decline") return decline(call, press);
  await refuseChallenges(tables, caller);
  return whisper(
    "Nobody can challenge you again, in any server, until you make a challenge yourself. Press Decline on any that is still open.",
  );
}
