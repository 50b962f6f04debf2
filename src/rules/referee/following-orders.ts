import type { Game } from "../state/game.ts";
import type { Intent, IntentOf } from "../state/intents.ts";
import { findWho, idsOf, ownModels } from "../state/lookup.ts";
import type { Orders } from "../state/orders.ts";
import type { Question } from "../state/questions.ts";
import type { Actor } from "../state/rule-set.ts";
import { awaited, standingIntent } from "./answers.ts";

const TOPICS: Partial<Record<Question["kind"], keyof Orders>> = {
  react: "react",
  save: "saves",
  check: "luck",
  first: "initiative",
};

/** The answer that orders just given make to a question that was already open, if there is one. */
export function answerFromOrders(game: Game, by: Actor, { who, orders }: IntentOf<"orders">): Intent | undefined {
  const own = ownModels(game, by);
  const ids = idsOf(who ? findWho(game, who, own) : own);
  const wait = awaited(game).find(({ question }) => {
    const topic = question && ids.includes(question.model) ? TOPICS[question.kind] : undefined;
    const order = topic && orders[topic];
    return order !== undefined && order !== "ask" && order !== "watch";
  });
  return wait && standingIntent(game, wait);
}
