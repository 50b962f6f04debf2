import type { Call } from "../src/interaction/call.ts";
import { action, type Command, command } from "../src/interaction/command.ts";
import { choice, text } from "../src/interaction/options.ts";
import { ownPlans, planned } from "../src/interaction/planning.ts";
import { myCharacters, plans } from "../src/interaction/suggest.ts";
import { actorOf } from "../src/records/seats.ts";
import { findWho, NO_CHARACTER, ownModels } from "../src/rules/state/lookup.ts";
import { ORDERS, ordersSchema } from "../src/rules/state/orders.ts";
import { WAKES } from "../src/rules/state/plans.ts";
import { refuse } from "../src/rules/text/refusal.ts";
import { requireTopics } from "../src/rules/waits/awaited.ts";
import { giveOrders } from "../src/table/play/away.ts";
import { givePlans } from "../src/table/play/plans.ts";
import type { Reply } from "../src/views/message/reply.ts";
import { ordersReply } from "../src/views/pages/orders.ts";

async function showOrders({ tables, caller }: Call, character: string | null): Promise<Reply> {
  const table = await tables.readSeen(caller);
  const own = ownModels(table.game, actorOf(table, caller.user.id));
  const models = character ? findWho(table.game, character, own) : own;
  if (models.length === 0) refuse(NO_CHARACTER);
  const orders = ordersReply(table.game, models);
  const panel = ownPlans(table, caller.user.id);
  return {
    ...orders,
    panels: [...(orders.panels ?? []), ...(panel?.panels ?? [])],
    rows: panel?.rows,
    picture: panel?.picture,
  };
}

export const orders: Command = command(
  "orders",
  action({
    description: "Give plans and standing orders, so that nobody waits for you; or see them",
    options: {
      character: text("For whom; by default all of yours", myCharacters),
      react: choice(
        "Ask when targeted, never, return fire, or watch all that the cast does (Pulp Action)",
        ORDERS.react,
      ),
      saves: choice("Roll saving throws at once, or ask", ORDERS.saves),
      luck: choice("Whether to add Luck (Pulp Action)", ORDERS.luck),
      initiative: choice("What to do on winning the initiative (SuperSystem)", ORDERS.initiative),
      plan: text(
        "A secret plan: goal, attack Zoya then Warbot, take Idol then go M12, guard Sparks, auto or none",
        plans,
      ),
      wake: choice("When a plan wakes you: as usual, at half Vitality too, or never", WAKES),
    },
    async run({ character, plan, wake, ...topics }, call) {
      const { tables, caller } = call;
      const given = Object.entries(topics).filter(([, order]) => order !== null);
      if (given.length === 0 && !plan && !wake) return showOrders(call, character);
      const outcome = await tables.visit(caller, async (visit) => {
        const orders = ordersSchema.parse(Object.fromEntries(given));
        requireTopics(visit.table.game, orders);
        if (plan || wake) givePlans(visit, { who: character, plan, wake });
        if (given.length > 0) await giveOrders(visit, { kind: "orders", who: character, orders });
      });
      return plan || wake ? planned(call, outcome) : outcome;
    },
  }),
);
