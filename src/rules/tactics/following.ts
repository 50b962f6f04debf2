import type { Scale } from "../battlefield/distances.ts";
import { canOpen } from "../play/moving/doors.ts";
import type { Target } from "../state/destinations.ts";
import type { Game, Model } from "../state/game.ts";
import type { Footing, Option, OptionKind } from "../state/options.ts";
import { foesTouching, sceneOf } from "../state/pieces.ts";
import type { Follower, PlanStep, Stop } from "../state/plans.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { choosesAfresh, namedTargets } from "./courses.ts";
import { foesInView, scoutFor } from "./outlook.ts";

/** A reason to wake a plan's player. `about` is the door that is locked. */
interface Halt {
  stop: Stop;
  about?: string;
}

/** An option to take, a reason to stop, or nothing to do. */
type Next = Option | Halt | undefined;

function isHalt(next: Next): next is Halt {
  return next !== undefined && "stop" in next;
}

function isOption(next: Next): next is Option {
  return next !== undefined && "intent" in next;
}

/** A model with a plan, and a way to ask for parts of its list. */
interface Following extends Follower {
  game: Game;
  scale: Scale;
  footing: Footing;
  list(kinds: OptionKind[], targets: readonly Target[]): Option[];
}

function mayRisk({ game, plan }: Following, { risk }: Option): boolean {
  if (risk?.kind === "own-side") return plan.anyway === true;
  return !risk || (risk.kind === "free-attack" && plan.risks === sceneOf(game).round);
}

/** The best of these that the plan allows, with its own weapon if there is one. */
function pick(following: Following, options: readonly Option[]): Next {
  const { game, model, plan } = following;
  const allowed = options.filter((option) => mayRisk(following, option)).sort((a, b) => b.worth - a.worth);
  const option = allowed.find(({ blow }) => blow?.name === plan.with) ?? allowed[0];
  const door = (option ?? options[0])?.through;
  if (door && !canOpen(game, model, door)) return { stop: "locked", about: door.name };
  return option ?? (options.some(({ risk }) => risk?.kind === "free-attack") ? { stop: "free-attack" } : undefined);
}

/** The best of the attacks that need no move; or a charge, if that does more. */
function attackNow(following: Following, target: Target, here: readonly Option[], stays: boolean): Next {
  const next = pick(following, here);
  return isOption(next) && !stays ? pick(following, [next, ...following.list(["charge"], [target])]) : next;
}

/** With one attack a turn, a move before it loses none. */
function moveAndAttack(following: Following, target: Target): Next {
  const { footing, list } = following;
  if (footing.attacks !== 1) return undefined;
  return pick(following, list(["vantage"], [target])) ?? pick(following, list(["charge"], [target]));
}

/** Against the first of its targets that it can reach. */
function againstNamed(following: Following, targets: readonly Target[]): Next {
  const { list } = following;
  let barred: Halt | undefined;
  for (const target of targets) {
    const next =
      attackNow(following, target, list(["attack", "blast"], [target]), false) ??
      moveAndAttack(following, target) ??
      pick(following, list(["approach"], [target]));
    if (isHalt(next) && next.stop === "locked") barred ??= next;
    else if (next) return next;
  }
  return barred;
}

/** Against the nearest or the weakest that it can attack this turn. It never walks out of a fight to do so. */
function againstAny(following: Following): Next {
  const { game, scale, model, plan, list } = following;
  const stays = plan.holds || foesTouching(game, model).length > 0;
  const near = foesInView(game, scale, model);
  const foes = plan.targets.includes("weakest") ? near.toSorted((a, b) => a.vitality - b.vitality) : near;
  const blasts = list(["blast"], foes);
  const tempting = blasts.filter(({ blow }) => blow?.caught.length || blow?.name === plan.with);
  for (const foe of foes) {
    const here = [...list(["attack"], [foe]), ...blasts.filter(({ target }) => target === foe)];
    const next = attackNow(following, foe, here, stays) ?? (stays ? undefined : moveAndAttack(following, foe));
    if (isOption(next)) return pick(following, [next, ...tempting]);
  }
  const next = stays ? undefined : pick(following, list(["advance"], near));
  return isHalt(next) && next.stop !== "locked" ? undefined : next;
}

/** A plan to attack: its named targets first, and then whomever it chooses. */
function attacking(following: Following, held: boolean): Next {
  const { game, scale, plan, footing } = following;
  const targets = namedTargets(game, scale, following);
  if (targets.length === 0 && !choosesAfresh(plan)) return { stop: "target-out" };
  // A target that is only out of reach for this turn is not given up for the next.
  if (targets.length > 0 && footing.left === 0 && !held) return againstNamed(following, targets.slice(0, 1));
  const named = againstNamed(following, targets);
  if (!choosesAfresh(plan) || isOption(named) || named?.stop === "free-attack") return named;
  const next = againstAny(following) ?? named;
  return isHalt(next) && plan.lockedOut ? undefined : next;
}

function nextFor(following: Following): Next {
  const { plan, footing, list } = following;
  // A shot that has just been told that it fell short is the only measuring that a plan gets.
  if (footing.attacks === 0 && !plan.go)
    return plan.holds ? undefined : list(["follow-up"], []).find((option) => mayRisk(following, option));
  const [escaping] = list(["escape"], []);
  const next = plan.go ? pick(following, list(["approach"], [plan.go])) : attacking(following, escaping !== undefined);
  if (isOption(next) || next?.stop === "target-out") return next;
  // What is left of a turn may be too little for the next cell, which is no reason to stop.
  const stuck = (plan.go || !choosesAfresh(plan)) && footing.left >= footing.stride;
  return escaping ?? next ?? (stuck ? { stop: "unreachable" } : undefined);
}

/** The next step of these plans, whose models are up and have one player. It is given no dice, so it sees no roll to come. */
export function follow(rules: RuleSet, game: Game, followers: readonly Follower[]): PlanStep | null {
  const scout = scoutFor(game);
  const acting = rules.together ? followers : followers.slice(0, 1);
  const steps = acting.map(({ model, plan }) => {
    const footing = rules.footing(game, model, plan.with);
    const list: Following["list"] = (kinds, targets) =>
      rules.options(game, model, { kinds, targets, with: plan.with, atModels: true, scout });
    return { plan, next: nextFor({ game, scale: rules.scale, model, plan, footing, list }) };
  });
  const halt = steps.map(({ next }) => next).find(isHalt);
  if (halt) {
    const alike = steps.filter(({ next }) => isHalt(next) && next.stop === halt.stop && next.about === halt.about);
    return { plans: alike.map(({ plan }) => plan), ...halt };
  }
  const options = steps.map(({ next }) => next).filter(isOption);
  // A squad's points are given up only if none of it is left for its player to move.
  const planned = new Set<Model>(acting.map(({ model }) => model));
  const finished = [...planned].filter((model) =>
    rules.sharesPoints(game, model).every((member) => planned.has(member)),
  );
  const intents = rules.together?.(game, options) ?? options.map(({ intent }) => intent);
  const tries = intents.length === 0 && finished.length > 0 ? [rules.forfeit(finished)] : intents;
  return tries.length > 0 ? { plans: acting.map(({ plan }) => plan), tries } : null;
}
