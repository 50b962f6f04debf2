import { setImmediate } from "node:timers/promises";
import type { TableEvent } from "../../records/journal.ts";
import { actorAt, givesPlans, isAway, notePlayed, takesPart } from "../../records/seats.ts";
import type { Seat, Table } from "../../records/table.ts";
import type { Owner } from "../../rules/dice/dice.ts";
import { isAuto } from "../../rules/plans/following.ts";
import {
  carriedOn,
  isWhollyPlanned,
  letsSleep,
  lookingAgain,
  markSeen,
  needsPlayer,
  newPlan,
  nextOfPlans,
  stoppedFor,
} from "../../rules/plans/plans.ts";
import { roundLimitOf } from "../../rules/play/scene/endings.ts";
import { needsRuling } from "../../rules/play/things/using.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { seenBy } from "../../rules/referee/seen.ts";
import type { Game } from "../../rules/state/game.ts";
import type { Intent } from "../../rules/state/intents.ts";
import { findModel, ownerOf } from "../../rules/state/lookup.ts";
import { fighters } from "../../rules/state/pieces.ts";
import type { Plan, Stop } from "../../rules/state/plans.ts";
import { LONGEST_BATTLE } from "../../rules/supersystem/bot/bot.ts";
import { attempt, Refusal } from "../../rules/text/refusal.ts";
import type { Wait } from "../../rules/waits/awaited.ts";
import { awaited, defaultIntent } from "../../rules/waits/awaited.ts";
import { watchForStalls } from "./stalls.ts";
import type { Run, Update } from "./update.ts";
import { applyIntents, welcomeBack } from "./update.ts";
import { isAbsent, unattended } from "./waits.ts";

type Automatic = Extract<TableEvent, { kind: "automatic" }>;
type Why = Automatic["why"];

/** Far more than a round of the largest game needs. It only guards against a fault that would never end. */
const MOST_MOVES = 5000;

/** Plans stop for their players when they have made this much story in one go, so that it can be stored and read. */
const MOST_EVENTS = 2000;

function roundOf({ scene }: Game): number {
  return scene?.round ?? 0;
}

function pauseIdle({ table, events }: Run): void {
  table.status = "paused";
  events.push({ kind: "status", change: "idle" });
}

/** Anything that the GM or a player does at the table shows that this round has not been abandoned. */
export function notePerson(update: Update, seat: Seat): void {
  const { table, events, before, now } = update;
  // Or the game would play on without the very person who woke it.
  if (events.some((event) => event.kind === "status" && event.change === "resumed")) welcomeBack(update, seat);
  if (events.length > 0 && takesPart(table, seat) && !isAway(seat, now))
    table.ledger.personRound = Math.min(roundOf(before ?? table.game), roundOf(table.game));
  // They have seen all that came before their move, so none of it need wake them.
  if (update.acted && before?.scene) table.ledger.plans = markSeen(before, actorAt(seat), table.ledger.plans);
}

function botsIn({ game }: Table, events: readonly TableEvent[]): string[] {
  return events.flatMap((event) => {
    const acts = event.kind === "moved" ? !event.pushed : event.kind === "attack" || event.kind === "shot";
    const model = acts && "name" in event && game.models.find(({ name }) => name === event.name);
    return model && ownerOf(game, model) === "bot" ? model.name : [];
  });
}

/**
 * Plays the first of `tries` that the rules accept, in an owner's name, and gives back the last refusal if none is.
 * A round in which no person acted pauses the game, unless plans are running.
 */
function playStep(update: Run, owner: Owner, why: Why, tries: readonly Intent[]): Refusal | undefined {
  const { table, events } = update;
  const round = roundOf(table.game);
  const said = events.findLast(({ kind }) => kind === "automatic" || kind === "round");
  const told = said?.kind === "automatic" && said.owner === owner && said.why === why;
  const planned = table.ledger.plans.some(({ stopped }) => !stopped);
  const patience = planned || table.game.selfRun ? (roundLimitOf(table.game) ?? LONGEST_BATTLE) : 0;
  let refusal: Refusal | undefined;
  for (const intent of tries) {
    const from = events.length;
    const outcome = attempt(() => applyIntents(update, { owner, gm: owner === "gm" }, [intent]));
    refusal = outcome instanceof Refusal ? outcome : undefined;
    if (refusal) continue;
    const heading: Automatic = told ? said : { kind: "automatic", why, owner };
    if (!told) events.splice(from, 0, heading);
    if (why === "bot") heading.bots = [...new Set([...(heading.bots ?? []), ...botsIn(table, events.slice(from))])];
    break;
  }
  if (roundOf(table.game) > round && table.ledger.personRound + patience < round) pauseIdle(update);
  return refusal;
}

/** In an adventure with no GM, a hero whose player is absent and left no plan plays for the scene's goal. */
function standIn(game: Game, owner: Owner): Intent[] {
  const plans = fighters(game)
    .filter((model) => ownerOf(game, model) === owner)
    .map((model) => newPlan(game, model, { steps: [{ kind: "goal" }], with: null }, "never"));
  const next = nextOfPlans(seenBy(game, { owner, gm: false }), plans, () => false);
  return next && "tries" in next ? next.tries : [];
}

function turnFor(game: Game, owner: Owner): Intent[] {
  if (owner === "bot") return [rulesOf(game).autoplay(seenBy(game, { owner, gm: false }))];
  return game.selfRun ? standIn(game, owner) : [];
}

/** Plays one wait for whoever owes it. Other channels have their turn first, so no run of steps holds them up. */
export async function playFor(update: Run, wait: Wait, why: Why): Promise<void> {
  await setImmediate();
  const { game } = update.table;
  const tries = wait.question ? [] : turnFor(game, wait.owner);
  const refusal = playStep(update, wait.owner, why, [...tries, defaultIntent(game, wait)]);
  if (refusal) throw refusal;
}

function replacePlans({ ledger }: Table, changed: readonly Plan[]): void {
  const byModel = new Map(changed.map((plan) => [plan.model, plan]));
  ledger.plans = ledger.plans.map((plan) => byModel.get(plan.model) ?? plan);
}

/** Wakes a player; but whoever is away, or has asked not to be woken, has their plans carry on if they can. */
function stopPlans({ table, now }: Run, stopped: readonly Plan[]): void {
  const settled = stopped.map((plan) => {
    const asleep = letsSleep(plan) || isAbsent(table, plan.owner, now);
    return asleep && !needsPlayer(plan) && plan.only === null ? carriedOn(table.game, plan, false) : plan;
  });
  replacePlans(table, settled);
  // A quick way to take one turn just gives the rest of that turn back.
  table.ledger.plans = table.ledger.plans.filter(({ only, stopped }) => only === null || !stopped);
}

/** Who goes first, for a side that is all planned; and whatever a model that is handed to the bot is asked. */
function isLeftToPlans({ game, ledger }: Table, { question }: Wait): boolean {
  // A stall is found as a round begins, and its player is woken with the reason when they are up.
  const running = ledger.plans.filter(({ stopped }) => !stopped || ["still", "fruitless"].includes(stopped.why));
  if (question?.kind === "first") return isWhollyPlanned(game, question.model, running);
  const own = question && ["react", "save", "check"].includes(question.kind);
  return Boolean(own) && running.some((plan) => plan.model === question?.model && isAuto(plan));
}

/** The plan of a model that has just been hurt by a thing that it tried, and would only try again. */
function hurtByTraps(before: Game, { game, ledger }: Table, [tried]: readonly Intent[]): Plan[] {
  const model = game.models.find(({ id }) => tried?.kind === "handle" && id === tried.character);
  const hurt = model?.failedAt && model.vitality < findModel(before, model.id).vitality;
  return hurt ? ledger.plans.filter((plan) => plan.model === model.id) : [];
}

/** Does the next thing that a plan has to do, and says whether there was anything. */
async function followPlans(update: Run, undoing: boolean): Promise<boolean> {
  const { table, events } = update;
  const { game, ledger } = table;
  const running = ledger.plans.filter(({ stopped }) => !stopped);
  if (ledger.plans.length === 0) return false;
  await setImmediate();
  const waits = awaited(game);

  const unasked = waits.find((wait) => isLeftToPlans(table, wait));
  if (unasked) {
    await playFor(update, unasked, "plan");
    return true;
  }
  const up = new Set(waits.flatMap(({ owner, question }) => (question ? [] : owner)));
  for (const owner of new Set(running.map((plan) => plan.owner).filter((other) => up.has(other)))) {
    const own = running.filter((plan) => plan.owner === owner);
    const next = nextOfPlans(seenBy(game, { owner, gm: false }), own, (model, handling) =>
      needsRuling(rulesOf(game), game, model, handling),
    );
    if (!next) continue;
    const stop = (plans: readonly Plan[], why: Stop, about?: string): Plan[] =>
      plans.map((plan) => stoppedFor(game, plan, why, about));
    if ("stopped" in next) stopPlans(update, next.stopped);
    // Played again at once, a planned step could never be undone.
    else if (undoing) stopPlans(update, stop(next.plans, "undo"));
    else if (events.length > MOST_EVENTS) stopPlans(update, stop(own, "long"));
    else {
      const entry = ledger.entries + 1;
      replacePlans(
        table,
        next.plans.map((plan) => ({ ...plan, playedIn: entry })),
      );
      if (typeof owner === "number") notePlayed(table, game, owner);
      const refusal = playStep(update, owner, owner === "bot" ? "bot" : "plan", next.tries);
      if (refusal) stopPlans(update, stop(next.plans, "refused", refusal.message));
      else ledger.plans = ledger.plans.map((plan) => (plan.owner === owner ? lookingAgain(plan) : plan));
      stopPlans(update, stop(hurtByTraps(game, table, next.tries), "setback"));
    }
    return true;
  }
  return false;
}

/** Plays for plans, the bot and anyone who is away, until the game waits only for people who are here. */
export async function playOn(update: Run): Promise<void> {
  const { table, now, events } = update;
  const undoing = events.some(({ kind }) => kind === "undo");
  // Whoever has left the game has no more say in it. A plan for one turn is then the GM's, who stands in.
  table.ledger.plans = table.ledger.plans.filter(
    ({ owner, only }) => only !== null || owner === "bot" || givesPlans(table, owner),
  );
  const stalled = watchForStalls(update);
  for (let moves = 0; table.status === "playing"; moves++) {
    if (moves === MOST_MOVES) return pauseIdle(update);
    const stall = stalled();
    if (stall === "pause") return pauseIdle(update);
    if (stall) replacePlans(table, stall);
    // The last step may have stopped a plan, or someone may have been woken before they went away.
    const stopped = table.ledger.plans.filter((plan) => plan.stopped);
    if (!undoing && stopped.length > 0) stopPlans(update, stopped);
    if (await followPlans(update, undoing)) continue;
    // Played again at once, an absent player's step could never be undone, and nor could the bot's in a turn that they share.
    const waits = unattended(table, now);
    const held = new Set(waits.flatMap(({ owner, key }) => (undoing && owner !== "bot" ? key : [])));
    const wait = waits.find(({ key }) => !held.has(key));
    if (!wait) return;
    const stoodIn = table.game.selfRun && (typeof wait.owner === "number" ? "plan" : "bot");
    await playFor(update, wait, stoodIn || (wait.owner === "bot" ? "bot" : "away"));
  }
}
