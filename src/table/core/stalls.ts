import type { Game } from "../../rules/state/game.ts";
import { actingThisRound } from "../../rules/state/pieces.ts";
import { thingsOf } from "../../rules/state/places.ts";
import type { Update } from "./update.ts";

/** So many rounds that change nothing are a stall. */
export const STALLED_AFTER = 2;

/** `fruitless` if there were attacks in it, which may yet tell. */
export type Stall = "still" | "fruitless";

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

/** Watches one run of automatic play. Asked before each step, it tells of a stall as a round begins. */
export function watchForStalls({ table, events }: Update): () => Stall | null {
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
    return events.slice(before.told).some(({ kind }) => kind === "attack" || kind === "shot") ? "fruitless" : "still";
  };
}
