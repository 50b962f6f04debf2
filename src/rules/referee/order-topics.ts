import type { Game, RulesName } from "../state/game.ts";
import type { Orders } from "../state/orders.ts";
import { listed, refuse } from "../text/refusal.ts";
import { rulesOf } from "./registry.ts";

const TOPICS: Record<RulesName, readonly (keyof Orders)[]> = {
  supersystem: ["saves", "initiative"],
  pulp: ["react", "saves", "luck"],
};

/** The standing orders that mean something in this game. */
export function orderTopics(game: Game): readonly (keyof Orders)[] {
  return TOPICS[game.rules];
}

export function requireTopics(game: Game, orders: Orders): void {
  const topics: readonly string[] = orderTopics(game);
  const stranger = Object.keys(orders).find((topic) => !topics.includes(topic));
  if (stranger) refuse(`${rulesOf(game).title} has no ${stranger} order. Its orders are ${listed(topics)}.`);
}
