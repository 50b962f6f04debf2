import { isDeepStrictEqual } from "node:util";
import { untoldBoard } from "../../records/board.ts";
import type { TableEvent } from "../../records/journal.ts";
import { abandonedTeams, actorAt, gms, isAway, notePlayed, takesPart, timeAwayUsed } from "../../records/seats.ts";
import type { Seat, Seating, Table } from "../../records/table.ts";
import type { Dice } from "../../rules/dice/dice.ts";
import { plansAfter } from "../../rules/plans/changes.ts";
import { readPlans } from "../../rules/plans/plans.ts";
import type { Ruling } from "../../rules/referee/referee.ts";
import { referee } from "../../rules/referee/referee.ts";
import { seenBy } from "../../rules/referee/seen.ts";
import type { Game } from "../../rules/state/game.ts";
import type { Intent } from "../../rules/state/intents.ts";
import { INTENTS } from "../../rules/state/intents.ts";
import { modelsById } from "../../rules/state/lookup.ts";
import { isInPlay } from "../../rules/state/pieces.ts";
import type { Plan } from "../../rules/state/plans.ts";
import type { Actor } from "../../rules/state/rule-set.ts";
import { ANYONE } from "../../rules/state/secrets.ts";
import { attempt, Refusal, referToGm, refuse } from "../../rules/text/refusal.ts";
import type { Db } from "../../store/schema.ts";
import type { Chance } from "./chance.ts";
import { isAbsent } from "./waits.ts";
import { admitsGm, requireNoRuling, requireUnlocked } from "./without-gm.ts";

/** Some play at a table, in memory. A playtest is nothing more. */
export interface Run {
  readonly table: Table;
  readonly now: number;
  readonly chance: Chance;
  readonly events: TableEvent[];
  readonly hidden: TableEvent[];
  readonly forGm: TableEvent[];
  /** What has been done that changed only the GM's secrets. Null once there is a change that players can see. */
  secretly: Intent[] | null;
  /** The game before the first move, once there has been one: what undo goes back to. */
  before: Game | null;
  /** The plans then, if that move was one that the players can see. */
  plansBefore: readonly Plan[] | null;
  rolled: boolean;
}

export function beginRun(table: Table, now: number, chance: Chance): Run {
  const untouched = { secretly: [], before: null, plansBefore: null, rolled: false };
  return { table, now, chance, events: [], hidden: [], forGm: [], ...untouched };
}

/**
 * One change at one table. It is worked out in memory, with no transaction open, so it may take its time.
 * Then it is stored and announced together, or not at all.
 */
export interface Update extends Run {
  /** For reading only. */
  readonly db: Db;
  /** What is to be stored with the table, in order. */
  readonly writes: ((db: Db) => Promise<unknown>)[];
  /** What the turn card showed when the update began. */
  readonly card: unknown;
  /** The status and the roles then. */
  readonly seating: Seating;
  /** Of the reply that will announce it, if one will. After a crash, Discord can be asked whether that arrived. */
  readonly replyToken: string | null;
  /** The person has made a move in play, so their recap starts afresh. */
  acted: boolean;
  /** Post the turn card and the open questions, and ping afresh, even if they have not changed. */
  promptAfresh: boolean;
}

/** An update that a person began. */
export interface Visit extends Update {
  readonly seat: Seat;
  /** They have Discord's Manage Channels permission here. */
  readonly manager: boolean;
}

/** The game's own dice. The counter and the tally of faces are stored with the move, or lost with it. */
function gameDice({ table, chance }: Run): Dice {
  return {
    roll(count, sides = 6, owner = "gm") {
      const n = table.rolls++;
      const faces = chance.faces(table.secret, n, count, sides);
      if (sides === 6) {
        let tally = table.ledger.faces.find((entry) => entry.owner === owner);
        if (!tally) {
          tally = { owner, counts: [0, 0, 0, 0, 0, 0] };
          table.ledger.faces.push(tally);
        }
        for (const face of faces) tally.counts[face - 1] = (tally.counts[face - 1] ?? 0) + 1;
      }
      return { n, sides, faces };
    },
  };
}

/** Makes this update a step of its own for undo. Call it before the game is changed. */
export function markStep(update: Run): void {
  update.before ??= update.table.game;
  update.plansBefore ??= update.table.ledger.plans;
  update.table.ledger.undo = null;
  update.secretly = null;
}

/** The players could not tell that anything had been done. */
export function isSecret(before: Game, { game, events }: Extract<Ruling, { ok: true }>): boolean {
  return events.length === 0 && isDeepStrictEqual(seenBy(before, ANYONE), seenBy(game, ANYONE));
}

/** What is still hidden when a scene ends goes with it, and has not been found. */
function hasFound(before: Game, after: Game): boolean {
  const things = ({ scene }: Game): number => scene?.things.filter((thing) => thing.hidden).length ?? 0;
  return after.hidden.length < before.hidden.length || (after.scene !== null && things(after) < things(before));
}

/** With those that the scene's events have just given to the cast. One that can no longer begin is passed over. */
function plansGiven({ game, forGm }: Extract<Ruling, { ok: true }>, before: Plan[]): Plan[] {
  let plans = before;
  for (const event of forGm) {
    if (event.kind !== "planned") continue;
    const models = modelsById(game, event.models).filter((model) => isInPlay(game, model));
    const given = attempt(() => readPlans(game, models, event.plan, "never"));
    if (!(given instanceof Refusal)) plans = [...plans.filter(({ model }) => !event.models.includes(model)), ...given];
  }
  return plans;
}

/** Puts intents to the rules. A refusal is thrown, and leaves the update as it was, dice and all. */
export function applyIntents(update: Run, by: Actor, intents: readonly Intent[]): void {
  const { table } = update;
  const { rolls } = table;
  const faces = structuredClone(table.ledger.faces);
  const ruling = referee(table.game, by, intents, gameDice(update), update.chance.loose);
  if (!ruling.ok) {
    table.rolls = rolls;
    table.ledger.faces = faces;
    throw ruling.refusal;
  }
  update.events.push(...ruling.events);
  update.hidden.push(...ruling.hidden);
  update.forGm.push(...ruling.forGm);
  if (intents.every(({ kind }) => INTENTS[kind].effect === "talk")) return;
  // Nor is a secret check that comes to nothing, which an undo would give away.
  if (ruling.events.length === 0 && ruling.hidden.length > 0 && isDeepStrictEqual(ruling.game, table.game)) return;
  if (ruling.forGm.length > 0 && isSecret(table.game, ruling)) {
    update.before ??= table.game;
    update.secretly?.push(...intents);
  } else markStep(update);
  const found = !by.gm && hasFound(table.game, ruling.game);
  update.rolled ||= table.rolls > rolls || ruling.hidden.length > 0 || found;
  update.events.push(...untoldBoard(table.game, ruling.events, ruling.game));
  table.ledger.plans = plansGiven(ruling, plansAfter(table.game, ruling.game, table.ledger.plans));
  table.game = ruling.game;
}

/** Gives intents as a GM would, in nobody's name. */
export function direct(run: Run, ...intents: Intent[]): void {
  applyIntents(run, { owner: "gm", gm: true }, intents);
}

/** Ends someone's time away, if they were away, and says so. */
export function welcomeBack({ table, events, now }: Update, seat: Seat): void {
  if (!isAway(seat, now)) return;
  const taken = table.ledger.challenge?.away;
  if (taken) taken[seat.seat] = timeAwayUsed(table, seat, now);
  seat.awayUntil = null;
  seat.waiting = null;
  events.push({ kind: "seat", seat: seat.seat, change: "back", until: null });
}

/** Someone who has left is a player again once a team of theirs is off the bench. */
function rejoin({ game }: Table, seat: Seat): void {
  if (seat.role === "left" && game.teams.some((team) => team.owner === seat.seat && !team.benched))
    seat.role = "player";
}

const STILL_AWAY = "You are still away: /away until:back returns.";

/** A person's move. Making one, or speaking in character, also brings them back if they were away. */
export function play(visit: Visit, ...intents: Intent[]): void {
  const { table, seat, now } = visit;
  const moving = intents.some(({ kind }) => INTENTS[kind].effect === "move");
  if (moving) requirePlaying(table);
  requireUnlocked(table, intents);
  const left = moving && abandonedTeams(table).find(({ owner }) => owner === seat.seat);
  if (left) refuse(`You have left the game. /game claim team:${left.name} takes your team back.`);
  const away = isAbsent(table, seat.seat, now);
  if (moving || intents.some(({ kind }) => kind === "say")) welcomeBack(visit, seat);
  const { game } = table;
  const refusal = attempt(() => applyIntents(visit, actorAt(seat), intents));
  if (refusal instanceof Refusal) {
    // The rules would tell an onlooker to wait for their turn.
    if (moving) requirePlayer(visit, "make a move");
    // Their turns are being ended for them, so they would wait in vain for one.
    throw moving && away
      ? new Refusal(refusal.why, { needsGm: refusal.needsGm, advice: `${refusal.advice} ${STILL_AWAY}`.trim() })
      : refusal;
  }
  requireNoRuling(table);
  if (moving || intents.some(({ kind }) => kind === "concede"))
    notePlayed(table, game.scene ? game : table.game, seat.seat);
  // To play on is to refuse a pause.
  const { challenge } = table.ledger;
  if (moving && challenge && challenge.pauseAsked !== seat.seat) challenge.pauseAsked = null;
  visit.acted ||= moving;
  if (seat.role === "gm") table.ledger.takenUpBy = null;
  rejoin(table, seat);
}

export function requirePlaying({ status }: Table): void {
  if (status === "paused") refuse("The game is paused. /game resume carries on.");
}

export function requireGm({ table, seat }: Visit, what: string): void {
  if (seat.role === "gm") return;
  const ask = gms(table).length > 0 ? " Ask them; /game status shows who that is." : "";
  referToGm("", `Only the GM can ${what}.${ask}`);
}

export const ONE_LEARNER =
  "A lesson is for one player. /spar lesson: begins your own, in a thread or a direct message.";

export function requirePlayer({ table, seat }: Visit, what: string): void {
  if (takesPart(table, seat)) return;
  if (table.ledger.lesson) refuse(ONE_LEARNER);
  const joining = table.game.selfRun ? " Join on the card, or /spar, brings you in." : "";
  if (!admitsGm(table)) refuse(`Only those who are playing can ${what}.${joining}`);
  refuse(`Only the GM and the players can ${what}. Take a character to join in: /character sample.`);
}
