import type { Owner } from "../dice/dice.ts";
import { requireRevealed } from "../play/secrets/backstage.ts";
import { rulesOf } from "../referee/registry.ts";
import type { Game, Model } from "../state/game.ts";
import type { Intent, Ref } from "../state/intents.ts";
import {
  findModel,
  findWho,
  groupName,
  idsOf,
  likelyModels,
  modelById,
  ownerOf,
  ownModels,
  owns,
} from "../state/lookup.ts";
import { alliesOf, isInPlay, pieceOf, requireInPlay, sceneOf, sideOf } from "../state/pieces.ts";
import type { Course, Follower, Plan, Stop, Wake } from "../state/plans.ts";
import type { Actor } from "../state/rule-set.ts";
import type { Seen } from "../state/secrets.ts";
import { checkedCourse, choosesAfresh, hasArrived, namedTargets, readCourse } from "../tactics/courses.ts";
import { follow } from "../tactics/following.ts";
import { refuse } from "../text/refusal.ts";
/** A plan wakes its player after so many rounds without them. */
export const ROUNDS_ALONE = 5;

function isHurt({ vitality, maxVitality }: Model): boolean {
  return vitality <= maxVitality / 2;
}

/** A player's fallen. The cast's crowds are there to fall, so they are no news to the GM. */
function fallen(game: Game, owner: Owner): Model[] {
  return game.models.filter(
    (model) =>
      model.vitality === 0 &&
      ownerOf(game, model) === owner &&
      pieceOf(game, model) &&
      (typeof owner === "number" || !groupName(model)),
  );
}

function seenNow(game: Game, model: Model): Plan["seen"] {
  return { round: game.scene?.round ?? 0, out: idsOf(fallen(game, ownerOf(game, model))), hurt: isHurt(model) };
}

export function newPlan(game: Game, model: Model, course: Course, wake: Wake): Plan {
  const rest = { only: null, risks: null, stopped: null, playedIn: null };
  return { ...course, ...rest, model: model.id, owner: ownerOf(game, model), wake, seen: seenNow(game, model) };
}

/** The models that someone may plan for: their own and no others, or a GM could read an opponent's mind. */
export function plannable(game: Game, by: Actor, who: Ref | null): Model[] {
  if (!game.scene) refuse("A plan lasts for one scene, and none is under way. /scene start begins one.");
  requireRevealed({ game, rules: rulesOf(game), by }, who);
  const own = ownModels(game, by);
  const meant = who
    ? findWho(game, who, own)
    : likelyModels(game, by).some((model) => isInPlay(game, model))
      ? likelyModels(game, by)
      : own;
  const stranger = meant.find((model) => !own.includes(model));
  if (stranger) refuse(`${stranger.name} is not yours, and only its own player can give or see its plan.`);
  const [only, another] = meant;
  if (who && only && !another) requireInPlay(game, only);
  const models = meant.filter((model) => isInPlay(game, model));
  return models.length > 0
    ? models
    : refuse("You have nobody standing in this scene. /scene join brings a character in.");
}

/** Plans for these models, or a refusal if any of them could not begin. */
export function readPlans(game: Game, models: readonly Model[], given: string | Course, wake: Wake): Plan[] {
  const bySide = new Map<number, Course>();
  return models.map((model) => {
    const course =
      bySide.get(sideOf(game, model)) ??
      (typeof given === "string" ? readCourse(game, model, given) : checkedCourse(game, model, given));
    bySide.set(sideOf(game, model), course);
    return newPlan(
      game,
      model,
      { ...course, with: course.with && rulesOf(game).readWeapon(game, model, course.with) },
      wake,
    );
  });
}

/** What has happened that a player would want to know of, whichever of their models is up. */
function news(game: Game, { model, plan }: Follower): Plan["stopped"] {
  const round = sceneOf(game).round;
  const casualty = fallen(game, plan.owner).find(({ id }) => !plan.seen.out.includes(id));
  if (casualty) return { why: "casualty", about: casualty.name, round };
  if (plan.wake === "hurt" && isHurt(model) && !plan.seen.hurt) return { why: "hurt", about: model.name, round };
  return round - plan.seen.round > ROUNDS_ALONE ? { why: "rounds", about: "", round } : null;
}

/** The plan as it goes on when its player says to carry on, or is not to be woken. */
export function carriedOn(game: Game, plan: Plan, asked: boolean): Plan {
  const going = { ...plan, stopped: null, seen: seenNow(game, findModel(game, plan.model)) };
  const onNearest: Plan = { ...going, go: null, targets: ["nearest"] };
  const withoutErrand = plan.go && (plan.targets.length > 0 || plan.holds) ? { ...going, go: null } : onNearest;
  switch (plan.stopped?.why) {
    case "target-out":
      return onNearest;
    case "lost":
      return isSpent(game, plan) ? onNearest : going;
    case "unreachable":
      return withoutErrand;
    case "locked":
      return { ...withoutErrand, lockedOut: true };
    case "free-attack":
      return asked ? { ...going, risks: sceneOf(game).round } : onNearest;
    case "arrived":
      return { ...going, holds: true };
    default:
      return going;
  }
}

/** It has nowhere left to go, and nothing left to attack. */
function isSpent(game: Game, plan: Plan): boolean {
  if (plan.go || choosesAfresh(plan)) return false;
  const model = modelById(game, plan.model);
  return !model || namedTargets(game, rulesOf(game).scale, { model, plan }).length === 0;
}

export type PlansNext = { plans: Plan[]; tries: Intent[] } | { stopped: Plan[] };

export function stoppedFor(game: Game, plan: Plan, why: Stop, about = findModel(game, plan.model).name): Plan {
  return { ...plan, stopped: { why, about, round: sceneOf(game).round } };
}

/** The followers among an owner's models that are up, in the order in which their plans were given. */
function followersUp(game: Game, plans: readonly Plan[]): Follower[] {
  const up = new Map(
    rulesOf(game)
      .up(game)
      .map((model) => [model.id, model]),
  );
  return plans.flatMap((plan) => {
    const model = up.get(plan.model);
    return model ? { model, plan: plan.go && hasArrived(game, model, plan.go) ? { ...plan, go: null } : plan } : [];
  });
}

/**
 * What one owner's running plans do now, if any of their models is up. All that would soon stop are stopped together,
 * so that their player is woken once. The plans that it gives back take the place of those for the same models.
 */
export function nextOfPlans(game: Seen, plans: readonly Plan[]): PlansNext | null {
  const followers = followersUp(game, plans);
  if (followers.length === 0) return null;

  const stopSpent = (plan: Plan): Plan => stoppedFor(game, plan, plan.targets.length > 0 ? "target-out" : "arrived");

  const wakeful = plans.filter(({ wake, only }) => wake !== "never" && only === null);
  const heard = wakeful.flatMap((plan) => {
    const stopped = news(game, { model: findModel(game, plan.model), plan });
    return stopped ? { ...plan, stopped } : [];
  });
  const next = heard.length > 0 ? null : follow(rulesOf(game), game, followers);
  if (next && "tries" in next) return next;
  if (!next && heard.length === 0) return null;
  const stuck =
    next?.plans.map((plan) =>
      isSpent(game, plan) ? stopSpent(plan) : stoppedFor(game, plan, next.stop, next.about),
    ) ?? [];
  return { stopped: [...heard, ...wakeful.filter((plan) => isSpent(game, plan)).map(stopSpent), ...stuck] };
}

/** Whether every model on this one's side has one of these plans. */
export function isWhollyPlanned(game: Game, id: number, plans: readonly Plan[]): boolean {
  const model = findModel(game, id);
  return [model, ...alliesOf(game, model)].every((each) => plans.some((plan) => plan.model === each.id));
}

/** No falling back answers these. */
export function needsPlayer({ stopped }: Plan): boolean {
  return stopped?.why === "refused" || stopped?.why === "undo" || stopped?.why === "long";
}

/** The plans once someone has seen the game as it stands here, and moved by hand. Those that had stopped at their end lapse. */
export function markSeen(game: Game, by: Actor, plans: readonly Plan[]): Plan[] {
  const left = plans.filter((plan) => !(owns(by, plan.owner) && plan.stopped && isSpent(game, plan)));
  return left.map((plan) => {
    const model = owns(by, plan.owner) && modelById(game, plan.model);
    return model ? { ...plan, seen: seenNow(game, model) } : plan;
  });
}

/** What stood in a plan's way may have gone by the time that its player would be woken. */
export function lookingAgain(plan: Plan): Plan {
  return ["free-attack", "unreachable", "locked"].includes(plan.stopped?.why ?? "") ? { ...plan, stopped: null } : plan;
}
