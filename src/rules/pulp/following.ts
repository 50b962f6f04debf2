import { canBeTried } from "../dice/action-roll.ts";
import { conditionOf } from "../play/conditions.ts";
import type { DoorFinder } from "../play/moving/doors.ts";
import { canOpen, doorFinder } from "../play/moving/doors.ts";
import { Planner } from "../play/moving/planner.ts";
import { choosesAfresh, foesByPreference, foesWeighed, isThing, namedTargets } from "../play/plans.ts";
import { requireThingInSight } from "../play/things/things.ts";
import type { Intent, IntentOf } from "../state/intents.ts";
import { cellOf, foesOf, rangeBetween } from "../state/pieces.ts";
import { isAt, rangeToThing, towardsPlace } from "../state/places.ts";
import type { Follower, PlanStep, Stop } from "../state/plans.ts";
import type { Place, Thing } from "../state/things.ts";
import { named, namesOf } from "../text/names.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { bestBlast } from "./gear/blasts.ts";
import { ESCAPE, moveAction, movesLeft, planPulpMove, towards } from "./moving.ts";
import { unitOf } from "./points.ts";
import { bestShot, readyWeapons, withinReach } from "./shots.ts";
import type { PulpGame, PulpModel } from "./state.ts";
import { CENTIMETRES, isCast } from "./state.ts";

type Deed = IntentOf<"volley">["deeds"][number];

/** A deed; one that no volley holds; a foe whose range must first be assumed; a reason to stop; or null, with nothing to do for now. */
type Option = Deed | { alone: Intent } | { unmeasured: number } | { locked: Thing } | Stop | null;

function canBreak(game: PulpGame, model: PulpModel, thing: Thing, weapon: string | null): boolean {
  const shot = attempt(() => {
    requireThingInSight(game, model, thing);
    return bestShot(game, model, rangeToThing(game, CENTIMETRES, model, thing), false, { weapon, luck: false });
  });
  return !(shot instanceof Refusal) && shot.pool !== null && canBeTried(shot.pool);
}

function optionFor(planner: Planner<PulpGame>, doorTo: DoorFinder, follower: Follower<PulpGame>): Option {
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
  const moving = (to: string): Option => (!mobile ? stuck : canGo(to) ? { model: model.id, to } : "unreachable");
  const passing = (door: Thing): Option => {
    if (!canOpen(game, model, door)) return { locked: door };
    return !stuck && isAt(game, model, { thing: door.id })
      ? { alone: { kind: "handle", character: model.id, thing: door.id, how: "open" } }
      : moving(towardsPlace(game, { thing: door.id }));
  };
  const heading = (place: Place | null, to: string): Option => {
    const door = doorTo(model, place);
    return door ? passing(door) : moving(to);
  };
  const against = (target: PulpModel | Thing): Option => {
    if (isThing(target))
      return canBreak(game, model, target, weapon)
        ? { alone: { kind: "attack", character: model.id, target: target.id, with: weapon } }
        : heading({ thing: target.id }, towardsPlace(game, { thing: target.id }));
    if (isUnmeasured(target)) return { unmeasured: target.id };
    const shoots = inReach([target]).length > 0;
    const attack = blastAt([target], shoots ? Infinity : 1) ?? (shoots && shotAt(target));
    return attack || heading(cellOf(game, target), towards(target));
  };
  if (plan.go) return heading(plan.go, towardsPlace(game, plan.go));
  const targets = namedTargets(game, CENTIMETRES, follower);
  let barred: Option = null;
  for (const target of targets) {
    const option = against(target);
    if (option && typeof option === "object" && "locked" in option) barred ??= option;
    else if (option !== "unreachable") return option;
  }
  if (!choosesAfresh(plan)) return barred ?? (targets.length > 0 ? "unreachable" : "target-out");

  const foes = foesOf(game, model);
  const [target] = foesByPreference(game, CENTIMETRES, follower, inReach(foes));
  const attack = blastAt(foes, target ? 2 : 1) ?? (target && shotAt(target));
  if (attack) return attack;
  const near = foesWeighed(game, CENTIMETRES, model, foes);
  const [nearest] = near;
  if (nearest && isUnmeasured(nearest)) return { unmeasured: nearest.id };
  if (!nearest || plan.holds) return null;
  for (const foe of near) {
    const door = doorTo(model, cellOf(game, foe));
    if (!door)
      return foe !== nearest && canGo(towards(foe))
        ? moving(towards(foe))
        : mobile
          ? { model: model.id, to: "nearest" }
          : stuck;
    const option = passing(door);
    if (canOpen(game, model, door)) return option === "unreachable" ? null : option;
    barred ??= option;
  }
  return plan.lockedOut ? null : barred;
}

/** The cast spends a point each in one volley, so that each target is asked once. A player's models go one by one. */
export function followPulpPlans(game: PulpGame, followers: readonly Follower<PulpGame>[]): PlanStep | null {
  const planner = new Planner(game);
  const doorTo = doorFinder(game);
  const options = followers.map((follower) => ({ ...follower, option: optionFor(planner, doorTo, follower) }));
  const plans = followers.map(({ plan }) => plan);

  const deeds: Deed[] = [];
  for (const { option, plan } of options) {
    if (typeof option === "string")
      return { plans: options.filter((other) => other.option === option).map((other) => other.plan), stop: option };
    if (option && "locked" in option) {
      const barred = options.filter((other) => JSON.stringify(other.option) === JSON.stringify(option));
      return { plans: barred.map((other) => other.plan), stop: "locked", about: option.locked.name };
    }
    if (option && "alone" in option) {
      return { plans: [plan], tries: [option.alone] };
    }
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
