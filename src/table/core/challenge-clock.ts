import type { Clock } from "../../records/challenge.ts";
import { concedesAtDeadline } from "../../records/seats.ts";
import type { Seat, Table } from "../../records/table.ts";
import type { Game } from "../../rules/state/game.ts";
import type { Update } from "./update.ts";

/*
 * A challenge has a chess clock. A player's time is filled up again only when the battle has gone further than it had
 * when they were last awaited. So it does not matter what else they do: a pause, new orders, or a move that is undone
 * and made again all leave them the time that they had.
 */

type Position = Pick<Clock, "turn" | "points">;

function positionOf({ scene, models }: Game): Position {
  return { turn: scene?.activation ?? 0, points: models.reduce((sum, { points }) => sum + points, 0) };
}

function isPast(position: Position, mark: Position): boolean {
  return position.turn === mark.turn ? position.points < mark.points : position.turn > mark.turn;
}

/** A clock stands still while its player is away. */
function runsFrom({ awayUntil }: Seat, now: number): number {
  return Math.max(now, awayUntil ?? 0);
}

/** Notes the time that is left to whoever is holding the battle up, before an update changes anything. */
export function readClocks(table: Table, now: number): void {
  const clocks = table.ledger.challenge?.clocks;
  if (!clocks) return;
  const position = positionOf(table.game);
  for (const seat of table.seats) {
    const { waiting } = seat;
    if (!waiting?.deadlineAt || !concedesAtDeadline(table, seat)) continue;
    const last = clocks[seat.seat];
    clocks[seat.seat] = {
      ...(last && !isPast(position, last) ? last : position),
      left: Math.max(0, waiting.deadlineAt - runsFrom(seat, now)),
      excusedTo: waiting.excusedTo ?? waiting.since,
    };
  }
}

/** Once the waits are indexed, takes back any fresh deadline that play has not earned. `by` made the update. */
export function runClocks({ table, now, events }: Update, by: Seat | null): void {
  const clocks = table.ledger.challenge?.clocks;
  if (!clocks) return;
  const position = positionOf(table.game);
  const undone = events.find((event) => event.kind === "undo" && event.change === "done");
  for (const seat of table.seats) {
    // Only an undo that someone makes alone leaves their clock as it was.
    if (undone?.kind === "undo" && (undone.seat !== seat.seat || by !== seat)) delete clocks[seat.seat];
    const clock = clocks[seat.seat];
    if (clock && seat.waiting && !isPast(position, clock) && concedesAtDeadline(table, seat))
      seat.waiting = { ...seat.waiting, deadlineAt: runsFrom(seat, now) + clock.left, excusedTo: clock.excusedTo };
  }
}
