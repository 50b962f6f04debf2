import { actorAt, isAway } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { NO_COURSE } from "../../rules/plans/courses.ts";
import { carriedOn, newPlan, plannable, readPlans } from "../../rules/plans/plans.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Model } from "../../rules/state/game.ts";
import type { Ref } from "../../rules/state/intents.ts";
import { findModel, idsOf, owns } from "../../rules/state/lookup.ts";
import { sceneOf } from "../../rules/state/pieces.ts";
import type { Course, Plan, Wake } from "../../rules/state/plans.ts";
import type { Actor } from "../../rules/state/rule-set.ts";
import { requireControl } from "../../rules/state/step.ts";
import { fold } from "../../rules/text/names.ts";
import { refuse } from "../../rules/text/refusal.ts";
import type { Visit } from "../core/update.ts";
import { requirePlaying } from "../core/update.ts";
import { requireBotAllowed } from "../core/without-gm.ts";
export interface PlanOrder {
  /** By default, all of their own. */
  who: Ref | null;
  /** As typed, or from a button. `NO_COURSE` takes plans away. Left out, the plans that are there stay, and only `wake` changes. */
  plan: string | Course | null;
  wake: Wake | null;
  /** It is added to the end of the plans that are there. */
  adds?: boolean;
}

/** Someone's own plans, and never another's. */
export function plansOf({ ledger }: Table, by: Actor): Plan[] {
  return ledger.plans.filter(({ owner }) => owns(by, owner));
}

/** New plans go last, since of two turns that are worth the same, the older plan's comes first. */
function adopt({ table, seat, now }: Visit, models: readonly Model[], plans: readonly Plan[]): void {
  const ids = new Set(idsOf(models));
  table.ledger.plans = [...table.ledger.plans.filter(({ model }) => !ids.has(model)), ...plans];
  if (!isAway(seat, now)) table.ledger.personRound = table.game.scene?.round ?? 0;
}

/** Giving a plan is no step of the story, so it leaves nothing in the journal. */
export function givePlans(visit: Visit, { who, plan, wake, adds }: PlanOrder): void {
  const { table, seat } = visit;
  const models = plannable(table.game, actorAt(seat), who);
  const old = table.ledger.plans.filter(({ model }) => idsOf(models).includes(model));
  if (plan !== null) {
    const none =
      typeof plan === "string" ? /^(?:none|no plan|off|clear|cancel|stop)$/.test(fold(plan)) : plan === NO_COURSE;
    const plans = none ? [] : readPlans(table.game, models, plan, wake ?? old[0]?.wake ?? "usual", adds ? old : []);
    if (plans.some(({ steps }) => steps.at(-1)?.kind === "auto")) requireBotAllowed(table);
    adopt(visit, models, plans);
  } else if (old.length === 0) refuse("There is no plan to wake you from. Give a plan too, such as attack nearest.");
  else for (const each of old) each.wake = wake ?? each.wake;
}

/** Spends this turn's points on one target, as a plan that lapses with the turn. */
export function attackAllOut(visit: Visit, character: number, target: number): void {
  const { table, seat } = visit;
  const { game } = table;
  requirePlaying(table);
  const model = findModel(game, character);
  requireControl({ game, by: actorAt(seat) }, model);
  const unit = rulesOf(game).sharesPoints(game, model);
  const only = sceneOf(game).round;
  const course: Course = { steps: [{ kind: "attack", target }], with: null };
  const fresh = unit.filter(({ id }) => id === character || !table.ledger.plans.some((plan) => plan.model === id));
  const leading = fresh.toSorted((a, b) => Number(b.id === character) - Number(a.id === character));
  adopt(
    visit,
    fresh,
    leading.map((each) => ({ ...newPlan(game, each, course, "usual"), only })),
  );
  visit.acted = true;
}

export function carryOn(visit: Visit): void {
  const { table, seat } = visit;
  const stopped = plansOf(table, actorAt(seat)).filter((plan) => plan.stopped);
  if (stopped.length === 0) refuse("No plan of yours has stopped. /orders shows yours, and gives new ones.");
  table.ledger.plans = table.ledger.plans.map((plan) =>
    stopped.includes(plan) ? carriedOn(table.game, plan, true) : plan,
  );
  table.ledger.personRound = sceneOf(table.game).round;
  visit.acted = true;
}
