import { rulesOf } from "../referee/registry.ts";
import type { Game, Model } from "../state/game.ts";
import { findModel, groupName, idsOf, modelById, modelsById, ownerOf } from "../state/lookup.ts";
import { areFoes, fighters, hasComeOver, isInPlay, sideOf } from "../state/pieces.ts";
import { thingMeant } from "../state/places.ts";
import type { Course, Plan, PlanChange } from "../state/plans.ts";
import { courseSchema, type PlanStep } from "../state/plans.ts";
import { speedOf } from "../state/riders.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { newPlan, stoppedFor } from "./plans.ts";
import { namedBy } from "./steps.ts";

/** The name of a thing, a model or a group that was there to be fought or gone to, and has gone without falling. */
function goneName(before: Game, game: Game, named: number | number[]): string | undefined {
  const thing = typeof named === "number" && thingMeant(before, named);
  if (thing) return thingMeant(game, thing.id) ? undefined : thing.name;
  const ids = [named].flat();
  const standing = modelsById(before, ids).filter((model) => isInPlay(before, model));
  const [first] = standing;
  const left = modelsById(game, idsOf(standing)).some((model) => model.vitality === 0 || isInPlay(game, model));
  return !first || left ? undefined : (ids.length > 1 && groupName(first)) || first.name;
}

/** The name of a target that is a foe no longer, or of a ward that has become one. */
function turnedName(before: Game, game: Game, plan: Plan, step: PlanStep): string | undefined {
  const id = step.kind === "attack" ? step.target : step.kind === "guard" ? step.ward : null;
  const other = typeof id === "number" && modelById(game, id);
  if (!other || sideOf(before, other) === sideOf(game, other)) return undefined;
  return areFoes(game, findModel(game, plan.model), other) === (step.kind === "guard") ? other.name : undefined;
}

function hasWeapon(game: Game, id: number, weapon: string): boolean {
  const model = modelById(game, id);
  return model !== undefined && !(attempt(() => rulesOf(game).readWeapon(game, model, weapon)) instanceof Refusal);
}

/** A plan ends with its scene, its model, that model's side or its player's hold on it; and one that has stopped, a round later. */
function livePlans(game: Game, plans: readonly Plan[]): Plan[] {
  const round = game.scene?.round ?? 0;
  const owners = new Map(fighters(game).map((model) => [model.id, ownerOf(game, model)]));
  const sides = new Map(game.scene?.pieces.map(({ model, side }) => [model, side]));
  return plans.filter(
    ({ model, owner, side, only, stopped }) =>
      owners.get(model) === owner &&
      (side === undefined || side === sides.get(model)) &&
      (only ?? round) === round &&
      (stopped?.round ?? round) >= round - 1,
  );
}

/** A plan that has lost anything that it names stops for its player, since it might now do what they never meant. */
function stoppedIfLost(before: Game, game: Game, plan: Plan): Plan {
  const { steps, with: weapon } = plan;
  const lostMap = before.field?.name !== game.field?.name && before.field?.name;
  const losses = steps.map(
    (step) =>
      namedBy(step).flatMap((each) => goneName(before, game, each) ?? [])[0] ??
      ("to" in step && !("thing" in step.to) && lostMap),
  );
  const lost = losses.find(Boolean);
  if (lost) return stoppedFor(game, { ...plan, steps: steps.filter((_, index) => !losses[index]) }, "lost", lost);
  const turned = steps.map((step) => turnedName(before, game, plan, step));
  const about = turned.find(Boolean);
  if (about) return stoppedFor(game, { ...plan, steps: steps.filter((_, index) => !turned[index]) }, "turned", about);
  if (weapon && !hasWeapon(game, plan.model, weapon) && hasWeapon(before, plan.model, weapon))
    return stoppedFor(game, { ...plan, with: null }, "unarmed");
  return plan;
}

/** The plans, once the game has changed from what it was `before`. */
export function plansAfter(before: Game, game: Game, plans: readonly Plan[]): Plan[] {
  const live = plans.length === 0 ? [] : livePlans(game, plans).map((plan) => stoppedIfLost(before, game, plan));
  // The bot plays one of the GM's models that joins the players, so that their side never waits for the GM.
  const isAlly = (now: Game, model: Model | undefined): boolean =>
    model?.side !== undefined && isInPlay(now, model) && ownerOf(now, model) === "gm" && hasComeOver(now, model);
  const allies = game.models
    .filter((model) => isAlly(game, model) && !isAlly(before, modelById(before, model.id)))
    .filter(({ id }) => !live.some(({ model }) => model === id));
  // A vehicle waits for its riders.
  const stepFor = (model: Model): PlanStep => (speedOf(model) ? { kind: "hold", zone: null } : { kind: "auto" });
  return [...live, ...allies.map((model) => newPlan(game, model, { steps: [stepFor(model)], with: null }, "never"))];
}

function courseOf(plan: Plan | undefined): Course | null {
  return plan ? courseSchema.parse(plan) : null;
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The plans that a step has ended, stopped or set on another course. */
export function planChanges(before: readonly Plan[], after: readonly Plan[]): PlanChange[] {
  const now = new Map(after.map((plan) => [plan.model, plan]));
  return before.flatMap((was) => {
    const plan = now.get(was.model);
    if (plan === was) return [];
    const became = courseOf(plan);
    return isSame([became, plan?.stopped], [courseOf(was), was.stopped]) ? [] : { was, became };
  });
}

/** Puts back what a step did to plans. One that its player has changed since stays as they have it. */
export function changesUndone(plans: readonly Plan[], changes: readonly PlanChange[]): Plan[] {
  const now = new Map(plans.map((plan) => [plan.model, plan]));
  for (const { was, became } of changes) if (isSame(courseOf(now.get(was.model)), became)) now.set(was.model, was);
  return [...now.values()];
}
