import { actorAt, actorOf, tableSeenBy } from "../records/seats.ts";
import type { SeenTable } from "../records/table.ts";
import { NO_COURSE } from "../rules/plans/courses.ts";
import { plannable } from "../rules/plans/plans.ts";
import { findModel, idsOf, ownModels } from "../rules/state/lookup.ts";
import { isInPlay } from "../rules/state/pieces.ts";
import type { Course } from "../rules/state/plans.ts";
import { isHidden } from "../rules/state/secrets.ts";
import type { Outcome } from "../table/core/finish.ts";
import { requireExpected } from "../table/core/tables.ts";
import type { Visit } from "../table/core/update.ts";
import { giveOrders } from "../table/play/away.ts";
import { carryOn, givePlans, plansOf } from "../table/play/plans.ts";
import type { Order, PlansPage, Press } from "../views/message/presses.ts";
import type { Reply } from "../views/message/reply.ts";
import { whisper } from "../views/message/reply.ts";
import { plansPanel } from "../views/turn/plans-panel.ts";
import type { Call, Response } from "./call.ts";

type PlanPress = Extract<Press, { kind: "plan" }>;

/** Null when there is nothing left to plan for, as when the plans have just ended the battle. */
export function ownPlans(
  table: SeenTable,
  userId: string,
  chosen: number | null = null,
  page: PlansPage = "plans",
): Reply | null {
  const { game } = table;
  const by = actorOf(table, userId);
  const models = ownModels(game, by).filter((model) => isInPlay(game, model) && !isHidden(game, model.id));
  if (models.length === 0) return null;
  return plansPanel({
    table,
    models,
    plans: plansOf(table, by),
    chosen: models.find(({ id }) => id === chosen) ?? null,
    page,
  });
}

/** Anyone can read the options of a command that is answered in public, so a plan's first answer is always private. */
export function planned({ caller }: Call, outcome: Outcome, chosen: number | null = null): Response {
  const first =
    ownPlans(tableSeenBy(outcome.table, caller.user.id), caller.user.id, chosen) ??
    whisper("Your plans have been played out.");
  return { ...outcome, first };
}

function courseOf(order: Order): Course | null {
  if (order.kind === "step") return { steps: [order.step], with: null };
  return order.kind === "none" ? NO_COURSE : null;
}

export async function pressedPlan(call: Call, { gameId, scenes, model, order }: PlanPress): Promise<Response> {
  const { tables, caller } = call;
  if (order.kind === "show") {
    const table = await tables.readSeenHere(caller);
    requireExpected(table, { gameId });
    plannable(table.game, actorOf(table, caller.user.id), null);
    return { replace: ownPlans(table, caller.user.id, model, order.page) ?? whisper("You have nobody to plan for.") };
  }
  if (order.kind === "carry-on") return tables.visit(caller, carryOn, { gameId, scenes });
  const work = (visit: Visit): unknown => {
    if (order.kind !== "fire-back")
      return givePlans(visit, {
        who: model,
        plan: courseOf(order),
        wake: order.kind === "wake" ? order.wake : null,
        adds: order.kind === "step" && order.adds,
      });
    // A GM gives standing orders for an empty seat, though no plans.
    const { game } = visit.table;
    const models = model ? [findModel(game, model)] : plannable(game, actorAt(visit.seat), null);
    return giveOrders(visit, { kind: "orders", who: idsOf(models), orders: { react: "fire" } });
  };
  const outcome = await tables.visit(caller, work, { gameId, scenes });
  return order.kind === "fire-back" && !order.inPanel ? outcome : planned(call, outcome, model);
}
