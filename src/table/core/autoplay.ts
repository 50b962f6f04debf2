import { setImmediate } from "node:timers/promises";
import { isAway, takesPart } from "../../records/seats.ts";
import type { Seat } from "../../records/table.ts";
import { defaultIntent, type Wait } from "../../rules/referee/answers.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Game } from "../../rules/state/game.ts";
import { applyIntents, type Update, welcomeBack } from "./update.ts";
import { unattended } from "./waits.ts";

type Why = "bot" | "away" | "deadline";

/** Far more than a round of the largest game needs. It only guards against a fault that would never end. */
const MOST_MOVES = 5000;

function roundOf({ scene }: Game): number {
  return scene?.round ?? 0;
}

function pauseIdle({ table, events }: Update): void {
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
}

/**
 * Plays one wait for whoever owes it. If that ends a round in which no person acted, the game is paused.
 * Other channels have their turn first, so no run of steps holds them up.
 */
export async function playFor(update: Update, wait: Wait, why: Why): Promise<void> {
  await setImmediate();
  const { table, events } = update;
  const { owner } = wait;
  const round = roundOf(table.game);
  const said = events.findLast(({ kind }) => kind === "automatic" || kind === "round");
  if (said?.kind !== "automatic" || said.owner !== owner) events.push({ kind: "automatic", why, owner });
  const intent =
    why === "bot" && !wait.question ? rulesOf(table.game).autoplay(table.game) : defaultIntent(table.game, wait);
  applyIntents(update, { owner, gm: owner === "gm" }, [intent]);
  if (roundOf(table.game) > round && table.ledger.personRound < round) pauseIdle(update);
}

/** Plays for the bot, and for anyone who is away, until the game waits only for people who are here. */
export async function playForAbsent(update: Update): Promise<void> {
  const { table, now, events } = update;
  // Played again at once, an absent player's step could never be undone.
  const undoing = events.some(({ kind }) => kind === "undo");
  for (let moves = 0; table.status === "playing"; moves++) {
    const wait = unattended(table, now).find(({ owner }) => owner === "bot" || !undoing);
    if (!wait) return;
    if (moves === MOST_MOVES) pauseIdle(update);
    else await playFor(update, wait, wait.owner === "bot" ? "bot" : "away");
  }
}
