import { conditionOf } from "../play/conditions.ts";
import { Planner } from "../play/moving/planner.ts";
import { choosesAfresh, foesByPreference, namedTargets } from "../play/plans.ts";
import type { Intent, IntentOf } from "../state/intents.ts";
import { byRange, foesOf, rangeBetween } from "../state/pieces.ts";
import { towardsPlace } from "../state/places.ts";
import type { Follower, PlanStep, Stop } from "../state/plans.ts";
import { named, namesOf } from "../text/names.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { bestBlast } from "./gear/blasts.ts";
import { ESCAPE, moveAction, movesLeft, planPulpMove, towards } from "./moving.ts";
import { unitOf } from "./points.ts";
import { readyWeapons, withinReach } from "./shots.ts";
import type { PulpGame, PulpModel } from "./state.ts";
import { CENTIMETRES, isCast } from "./state.ts";

type Deed = IntentOf<"volley">["deeds"][number];

/** A deed; a foe whose range must first be assumed; a reason to stop; or null, with nothing to do for now. */
type Option = Deed | { unmeasured: number } | Stop | null;

function optionFor(planner: Planner<PulpGame>, follower: Follower<PulpGame>): Option {
  const { game } = planner;
  const { model, plan } = follower;
  const mobile = movesLeft(game, model) > 0;
  const canGo = (to: string): boolean =>
    !(attempt(() => planPulpMove(game, moveAction(model, to), planner)) instanceof Refusal);
  // A weapon that is used up gives way to the rest, and so does a blast that has no good opening.
  const chosen = named(readyWeapons(game, model), plan.with ?? "");
  const weapon = chosen && !chosen.blast ? chosen.name : null;
  const inReach = (foes: readonly PulpModel[]): PulpModel[] => withinReach(game, model, foes, { weapon });
  const shotAt = (foe: PulpModel): Deed => ({ model: model.id, target: foe.id, with: weapon });
  /** Unasked, a blast is spent on `least` foes or more. */
  const blastAt = (foes: readonly PulpModel[], least: number): Deed | undefined => {
    const best = bestBlast(game, model, foes, { weapon: chosen?.name ?? null, anyway: plan.anyway });
    return best && (chosen || best.foes.length >= least)
      ? { model: model.id, target: best.target.id, with: best.weapon.name }
      : undefined;
  };
  const isUnmeasured = (foe: PulpModel): boolean => rangeBetween(game, CENTIMETRES, model, foe) === null;

  // A model that cannot move waits, unless it is held and can do something about that.
  const stuck = conditionOf(game, model, "held") ? { model: model.id, target: model.id, with: ESCAPE } : null;
  if (plan.go) {
    const to = towardsPlace(game, plan.go);
    return !mobile ? stuck : canGo(to) ? { model: model.id, to } : "unreachable";
  }
  const targets = namedTargets(game, plan);
  for (const foe of targets) {
    if (isUnmeasured(foe)) return { unmeasured: foe.id };
    const shoots = inReach([foe]).length > 0;
    const attack = blastAt([foe], shoots ? Infinity : 1) ?? (shoots && shotAt(foe));
    if (attack) return attack;
    if (!mobile) return stuck;
    if (canGo(towards(foe))) return { model: model.id, to: towards(foe) };
  }
  if (!choosesAfresh(plan)) return targets.length > 0 ? "unreachable" : "target-out";

  const foes = foesOf(game, model);
  const [target] = foesByPreference(game, CENTIMETRES, follower, inReach(foes));
  const attack = blastAt(foes, target ? 2 : 1) ?? (target && shotAt(target));
  if (attack) return attack;
  const [nearest] = byRange(game, CENTIMETRES, model, foes);
  if (nearest && isUnmeasured(nearest)) return { unmeasured: nearest.id };
  if (!nearest || plan.holds) return null;
  return mobile ? { model: model.id, to: "nearest" } : stuck;
}

/** The cast spends a point each in one volley, so that each target is asked once. A player's models go one by one. */
export function followPulpPlans(game: PulpGame, followers: readonly Follower<PulpGame>[]): PlanStep | null {
  const planner = new Planner(game);
  const options = followers.map((follower) => ({ ...follower, option: optionFor(planner, follower) }));
  const plans = followers.map(({ plan }) => plan);

  const deeds: Deed[] = [];
  for (const { option, plan } of options) {
    if (typeof option === "string")
      return { plans: options.filter((other) => other.option === option).map((other) => other.plan), stop: option };
    if (option && "unmeasured" in option) {
      const models = options
        .filter((other) => JSON.stringify(other.option) === JSON.stringify(option))
        .map(({ model }) => model.id);
      return { plans: [plan], tries: [{ kind: "assume-range", models, target: option.unmeasured }] };
    }
    if (option) deeds.push(option);
  }
  const batches =
    followers.every(({ model }) => isCast(game, model)) && deeds.length > 0 ? [deeds] : deeds.map((deed) => [deed]);
  const tries = batches.map((batch): Intent => ({ kind: "volley", deeds: batch }));

  // A squad's points are given up only if none of it is left for its player to move.
  const planned = new Set(followers.map(({ model }) => model));
  const finished = [...planned].filter((model) => unitOf(game, model).every((member) => planned.has(member)));
  if (finished.length > 0) tries.push({ kind: "done", character: namesOf(finished).join(",") });
  return tries.length > 0 ? { plans, tries } : null;
}
