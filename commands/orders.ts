import { action, type Command, command } from "../src/interaction/command.ts";
import { choice, text } from "../src/interaction/options.ts";
import { myCharacters } from "../src/interaction/suggest.ts";
import { actorOf } from "../src/records/seats.ts";
import { requireTopics } from "../src/rules/referee/answers.ts";
import { findWho, NO_CHARACTER, ownModels } from "../src/rules/state/lookup.ts";
import { ORDERS, ordersSchema } from "../src/rules/state/orders.ts";
import { refuse } from "../src/rules/text/refusal.ts";
import { giveOrders } from "../src/table/actions/away.ts";
import { ordersReply } from "../src/views/pages/orders.ts";

export const orders: Command = command(
  "orders",
  action({
    description: "Give standing answers, so that nobody waits for you; or see them",
    options: {
      character: text("For whom; by default all of yours", myCharacters),
      react: choice("Ask when targeted, never, return fire, or watch every GM action (Pulp Action)", ORDERS.react),
      saves: choice("Roll saving throws at once, or ask", ORDERS.saves),
      luck: choice("Whether to add Luck (Pulp Action)", ORDERS.luck),
      initiative: choice("What to do on winning the initiative (SuperSystem)", ORDERS.initiative),
    },
    async run({ character, ...topics }, { tables, caller }) {
      const table = await tables.read(caller);
      const { game } = table;
      const given = Object.entries(topics).filter(([, order]) => order !== null);
      if (given.length > 0) {
        const orders = ordersSchema.parse(Object.fromEntries(given));
        requireTopics(game, orders);
        return tables.visit(caller, (visit) => giveOrders(visit, { kind: "orders", who: character, orders }));
      }
      const own = ownModels(game, actorOf(table, caller.user.id));
      const models = character ? findWho(game, character, own) : own;
      if (models.length === 0) refuse(NO_CHARACTER);
      return ordersReply(game, models);
    },
  }),
);
