import { answerFromOrders } from "../rules/referee/answers.ts";
import type { IntentOf } from "../rules/state/intents.ts";
import { actorAt } from "./seats.ts";
import { play, type Visit } from "./sitting.ts";

/** New orders answer what is open too: whoever gives them believes that they have answered. */
export function giveOrders(visit: Visit, intent: IntentOf<"orders">): void {
  const { table, seat } = visit;
  play(visit, intent);
  while (table.status === "playing") {
    const answer = answerFromOrders(table.game, actorAt(seat), intent);
    if (!answer) return;
    play(visit, answer);
  }
}
