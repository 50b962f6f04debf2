import { isModel, type Target } from "../state/destinations.ts";
import type { Model } from "../state/game.ts";
import type { Option } from "../state/options.ts";
import { foesTouching, rangeBetween } from "../state/pieces.ts";
import type { PlanStep } from "../state/plans.ts";
import { foesInView, nearestOf, WORTH } from "../tactics/outlook.ts";
import { shotAfter } from "../tactics/spots.ts";
import { countedAs, type Following, type Halt, isHalt, isOption, mayRisk, type Next, pick } from "./choosing.ts";
import { isEndless, targetsLeft } from "./steps.ts";

type Fits = (option: Option) => boolean;

export function staysPut({ walk }: Option): boolean {
  return !walk;
}

/** A healing in place of what was chosen, if that does more and the plan has not named its weapon. */
export function orHealing(following: Following, next: Next, fits: Fits = () => true): Next {
  if (isOption(next) && next.blow?.name === following.plan.with) return next;
  const least = Math.max(WORTH.blow, isOption(next) ? next.worth : 0);
  return following.list(["aid"], []).find((aid) => !aid.risk && aid.worth > least && fits(aid)) ?? next;
}

/** The best of the attacks that need no move; or a charge, if that does more. */
function attackNow(following: Following, target: Target, here: readonly Option[], stays: boolean): Next {
  const next = pick(following, here);
  return isOption(next) && !stays ? pick(following, [next, ...following.list(["charge"], [target])]) : next;
}

/** To a spot with a shot, or by a teleport into contact. With one attack a turn, a move before it loses none. */
export function moveToAttack(
  following: Following,
  kind: "vantage" | "teleport",
  targets: readonly Target[],
  fits: Fits = () => true,
): Next {
  const moves = following.footing.attacks === 1 ? following.list([kind], targets) : [];
  return countedAs(
    WORTH.blow,
    pick(
      following,
      moves.filter((move) => move.worth > WORTH.done && fits(move)),
    ),
  );
}

/** A teleport is kept for when no walk will do. */
function moveAndAttack(following: Following, target: Target): Next {
  if (following.footing.attacks !== 1) return undefined;
  const next = moveToAttack(following, "vantage", [target]) ?? pick(following, following.list(["charge"], [target]));
  return isOption(next) ? next : (moveToAttack(following, "teleport", [target]) ?? next);
}

/** A shot that has just been told that it fell short is the only measuring that a plan gets. */
function followUp(following: Following): Next {
  return following.list(["follow-up"], []).find((option) => mayRisk(following, option));
}

/** Against the first of these targets that it can reach. */
export function againstNamed(following: Following, targets: readonly Target[]): Next {
  const { list, footing } = following;
  if (footing.attacks === 0) return followUp(following);
  let barred: Halt | undefined;
  for (const target of targets) {
    const next =
      attackNow(following, target, list(["attack", "blast"], [target]), false) ??
      moveAndAttack(following, target) ??
      countedAs(WORTH.advance, pick(following, list(["approach"], [target])));
    if (isHalt(next) && next.stop === "locked") barred ??= next;
    else if (next) return next;
  }
  return barred;
}

function advance(following: Following, foes: readonly Model[]): Next {
  const next = pick(following, following.list(["advance"], foes));
  return isHalt(next) && (next.stop === "free-attack" || following.plan.lockedOut) ? undefined : next;
}

/** Against the nearest or the weakest that it can attack this turn. It never walks out of a fight to do so. */
export function againstAny(following: Following, by: "nearest" | "weakest", holds = false): Next {
  const { game, scale, model, plan, footing, list } = following;
  if (footing.attacks === 0) return holds ? undefined : followUp(following);
  const stays = holds || foesTouching(game, model).length > 0;
  const near = foesInView(game, scale, model);
  const foes = by === "weakest" ? near.toSorted((a, b) => a.vitality - b.vitality) : near;
  const blasts = list(["blast"], foes);
  const tempting = blasts.filter(({ blow }) => blow?.caught.length || blow?.name === plan.with);
  for (const foe of foes) {
    const here = [...list(["attack"], [foe]), ...blasts.filter(({ target }) => target === foe)];
    const next = attackNow(following, foe, here, stays) ?? (stays ? undefined : moveAndAttack(following, foe));
    if (isOption(next)) return pick(following, [next, ...tempting]);
  }
  return stays ? undefined : advance(following, near);
}

/** A run of attacks is taken as one: the first target that can be reached is fought, and failing all, whomever it chooses. */
export function attacking(following: Following, held: boolean): Next {
  const { game, scale, model, plan, footing } = following;
  const end = plan.steps.findIndex((step) => step.kind !== "attack" || isEndless(step));
  const run: PlanStep[] = end < 0 ? plan.steps : plan.steps.slice(0, end);
  const targets = run.flatMap((step): Target[] => {
    const left = step.kind === "attack" ? targetsLeft(game, model, step) : [];
    return left.every(isModel) ? nearestOf(game, scale, model, left) : left;
  });
  // A target that is only out of reach for this turn is not given up for the next.
  if (targets.length > 0 && footing.left === 0 && !held) return againstNamed(following, targets.slice(0, 1));
  const named = againstNamed(following, targets);
  const last = plan.steps[end];
  if (isOption(named) || named?.stop === "free-attack") return named;
  const holds = last?.kind === "hold" && last.zone === null;
  const by = last?.kind === "attack" && typeof last.target === "string" ? last.target : holds && "nearest";
  if (!by)
    return named ?? (footing.left >= footing.stride && footing.attacks > 0 ? { stop: "unreachable" } : undefined);
  return againstAny(following, by, holds) ?? (plan.lockedOut ? undefined : named);
}

/** The attack or the healing that does most, of those that `fit` and risk nothing. */
export function bestBlow(following: Following, foes: readonly Model[], fits: Fits = () => true): Next {
  const options = following.list(["attack", "blast", "charge"], foes).filter((it) => it.worth > WORTH.done && fits(it));
  const next = pick(following, options);
  return orHealing(following, isOption(next) ? next : undefined, fits);
}

/** Whatever does most for the side. With nobody in reach it closes on its `quarries`, or else on the nearest foe. */
export function fightingWell(following: Following, quarries: readonly Model[] = []): Next {
  const { game, scale, model, footing } = following;
  if (footing.attacks === 0) return followUp(following);
  const foes = [...new Set([...quarries, ...foesInView(game, scale, model)])];
  const blow = bestBlow(following, foes);
  if (blow || foesTouching(game, model).length > 0) return blow;
  const next =
    moveToAttack(following, "vantage", foes) ??
    moveToAttack(following, "teleport", foes) ??
    againstNamed(following, quarries);
  return isOption(next) ? next : advance(following, foes);
}

/** A foe is too near while it could get to a model in so many whole moves. */
const MOVES_KEPT_CLEAR = 2;

/** Whether it could still shoot one of these foes after that move. */
function keepsShot({ game, scale, model, footing }: Following, foes: readonly Model[], { walk }: Option): boolean {
  if (walk?.cell) return shotAfter(game, scale, footing, foes, { to: walk.cell, length: 0, corners: [] }) !== undefined;
  return foes.some((foe) => footing.hasShot(foe, (rangeBetween(game, scale, model, foe) ?? 0) + (walk?.length ?? 0)));
}

/** It shoots and then backs off; or with several attacks, backs off as far as it can shoot from. One that `hides` seeks no shot. */
export function keepingAway(following: Following, hides = false): Next {
  const { rules, game, scale, model, footing, list } = following;
  const foes = foesInView(game, scale, model);
  const isWithin = (moves: number): boolean =>
    foes.some((foe) => (rangeBetween(game, scale, model, foe) ?? Infinity) <= moves * rules.strideOf(foe));
  const pressed = isWithin(MOVES_KEPT_CLEAR);
  const back = pressed ? list(["retreat"], foes).find(({ risk }) => !risk) : undefined;
  const shot = bestBlow(following, foes, staysPut);
  if (isOption(shot))
    return back && footing.attacks > 1 && isWithin(1) && keepsShot(following, foes, back)
      ? countedAs(shot.worth, back)
      : shot;
  if (hides || !footing.shoots) return countedAs(WORTH.advance, back);
  if (footing.attacks === 0) return countedAs(WORTH.advance, back) ?? followUp(following);
  // With no shot it never backs off, or it would only pace to and fro.
  const next = moveToAttack(following, "vantage", foes);
  return isOption(next) ? next : pressed ? undefined : advance(following, foes);
}
