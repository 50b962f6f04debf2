import { isAuto } from "../../rules/plans/following.ts";
import { letsSleep, stoppedFor } from "../../rules/plans/plans.ts";
import { highest } from "../../rules/play/highest.ts";
import type { Game } from "../../rules/state/game.ts";
import { actingThisRound, sceneOf } from "../../rules/state/pieces.ts";
import { thingsOf } from "../../rules/state/places.ts";
import type { Plan } from "../../rules/state/plans.ts";
import { CAUTIOUS_ROUNDS } from "../../rules/supersystem/bot/on-map.ts";
import type { Run } from "./update.ts";
import { isAbsent } from "./waits.ts";

/** So many rounds that change nothing are a stall. */
export const STALLED_AFTER = 2;

/** `fruitless` if there were attacks in it, which may yet tell. */
type Stall = "still" | "fruitless";

/** All that play could change, and that anyone can see. */
function standingOf(game: Game): string {
  const { pieces = [], ranges, goals } = game.scene ?? {};
  return JSON.stringify([
    game.models.map(({ vitality }) => vitality),
    pieces.map(({ cell, heading, left }) => [cell, heading, left]),
    thingsOf(game).map(({ open, carrier, searched, body }) => [open, carrier, searched, body]),
    ranges,
    goals,
  ]);
}

/**
 * Stops the plans of whoever has gone longest without a look. One who asked to sleep is woken only if nothing at all is
 * happening and nobody else can be; and if they cannot either, the game must pause.
 */
function breakStall({ table, now }: Run, stall: Stall): Plan[] | "pause" {
  const { game, ledger } = table;
  const running = ledger.plans.filter(({ stopped }) => !stopped);
  const present = running.filter((plan) => !isAbsent(table, plan.owner, now));
  const willing = present.filter((plan) => !letsSleep(plan));
  // The bot may be waiting for its foe to come on, which it gives up in time.
  const biding = running.some(isAuto) && sceneOf(game).round <= CAUTIOUS_ROUNDS + STALLED_AFTER;
  const dead = stall === "still" && !biding;
  const wakeful = willing.length === 0 && dead ? present : willing;
  const { owner } = highest(wakeful, ({ seen }) => -seen.round) ?? {};
  if (!owner && running.length > 0 && dead) return "pause";
  return wakeful.filter((plan) => plan.owner === owner).map((plan) => stoppedFor(game, plan, stall));
}

/** Watches one run of automatic play. Asked before each step, it says what to do about a stall as a round begins. */
export function watchForStalls(update: Run): () => Plan[] | "pause" | null {
  const { table, events } = update;
  const starts = new Map<number, { standing: string; told: number }>();
  const { game: first } = table;
  // A round in which somebody has had their turn is no whole round of plans.
  let round = (first.scene?.round ?? 0) - Number(actingThisRound(first).every(({ points }) => points > 0));
  return () => {
    const { game, ledger } = table;
    if (!game.scene || game.scene.round === round || ledger.plans.length === 0) return null;
    round = game.scene.round;
    const standing = standingOf(game);
    starts.set(round, { standing, told: events.length });
    const before = starts.get(round - STALLED_AFTER);
    if (before?.standing !== standing) return null;
    const fought = events.slice(before.told).some(({ kind }) => kind === "attack" || kind === "shot");
    return breakStall(update, fought ? "fruitless" : "still");
  };
}
