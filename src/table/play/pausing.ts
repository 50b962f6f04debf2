import { askedToPause } from "../../records/seats.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { requirePlayer, type Update, type Visit } from "../core/update.ts";

/** In a challenge it takes both players: the first asks, and the other agrees. */
export function pause(visit: Visit): void {
  const { table, seat, events } = visit;
  const { challenge } = table.ledger;
  requirePlayer(visit, "pause the game");
  if (table.status === "paused") refuse("The game is already paused. /game resume carries on.");
  if (challenge?.decided) refuse("The battle is over, so there is nothing to pause.");
  if (challenge?.pauseAsked === seat.seat)
    refuse("You have asked already, and the pause waits for your opponent's consent. /away needs none.");
  if (challenge?.pauseAsked === null) {
    challenge.pauseAsked = seat.seat;
    events.push({ kind: "noted", topic: "waiting", text: "A pause is asked for. The clock runs until it is agreed." });
    return;
  }
  if (challenge) challenge.pauseAsked = null;
  table.status = "paused";
  events.push({ kind: "status", change: "paused" });
}

export function dropPause({ table, events }: Update, text: string): void {
  if (table.ledger.challenge) table.ledger.challenge.pauseAsked = null;
  events.push({ kind: "noted", topic: "waiting", text });
}

/** Whoever asked can take the request back, too. */
export function answerPause(visit: Visit, agrees: boolean): void {
  requirePlayer(visit, "answer that");
  if (!askedToPause(visit.table)) refuse("That pause has been settled, or play has moved on. /game pause asks afresh.");
  if (agrees) pause(visit);
  else dropPause(visit, "There is no pause, and play goes on.");
}

export function resume(visit: Visit): void {
  const { table } = visit;
  requirePlayer(visit, "resume the game");
  if (table.status !== "paused") refuse("The game is not paused. /turn shows who is up.");
  table.status = "playing";
  visit.events.push({ kind: "status", change: "resumed" });
}
