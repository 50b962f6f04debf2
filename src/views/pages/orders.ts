import { rulesOf } from "../../rules/referee/registry.ts";
import type { Model } from "../../rules/state/game.ts";
import { ordersOf } from "../../rules/state/lookup.ts";
import type { FullOrders } from "../../rules/state/orders.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { bold, subtext } from "../message/markdown.ts";
import { COLOURS, type Reply } from "../message/reply.ts";

const MEANINGS: { [Topic in keyof FullOrders]: Record<FullOrders[Topic], string> } = {
  react: {
    ask: "asked when targeted",
    never: "does not react",
    fire: "shoots back unasked",
    watch: "asked at each GM action",
  },
  saves: { roll: "rolled at once", ask: "you get the button" },
  luck: { ask: "asked when it helps", always: "added when it helps", never: "not risked unless you say" },
  initiative: { ask: "asked who opens", first: "your side opens", last: "the other side opens" },
};

function orderLine<Topic extends keyof FullOrders>(orders: FullOrders, topic: Topic): string {
  return `\`${topic}:${orders[topic]}\` ${MEANINGS[topic][orders[topic]]}`;
}

/** Models with the same orders are listed together. */
export function ordersReply(game: Seen, models: readonly Model[]): Reply {
  const alike = new Map<string, Model[]>();
  for (const model of models) {
    const text = rulesOf(game)
      .orders.map((topic) => orderLine(ordersOf(game, model), topic))
      .join("\n");
    alike.set(text, [...(alike.get(text) ?? []), model]);
  }
  const lines = [
    "### Standing orders",
    ...[...alike].flatMap(([text, group]) => [listed(namesOf(group).map(bold), "and", 4), text]),
    subtext("`/help orders` has the other choices."),
  ];
  return { panels: [{ lines, colour: COLOURS.story }] };
}
