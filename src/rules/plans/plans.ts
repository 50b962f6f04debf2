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
import {
  alliesOf,
  hasComeOver,
  isBystander,
  isInPlay,
  notInScene,
  pieceOf,
  requireInPlay,
  sceneOf,
  sideOf,
} from "../state/pieces.ts";
import type { Course, Follower, Plan, PlanStep, Stop, Wake } from "../state/plans.ts";
import type { Actor } from "../state/rule-set.ts";
import type { Seen } from "../state/secrets.ts";
import { referToGm, refuse } from "../text/refusal.ts";
import { readCourse, requireSteps } from "./courses.ts";
import { type Briefing, follow, isAuto } from "./following.ts";
import { crewOf, isEndless, stepsLeft } from "./steps.ts";
/** A plan wakes its player after so many rounds without them. */
export const ROUNDS_ALONE = 5;

function isHurt({ vitality, maxVitality }: Model): boolean {
  return vitality <= maxVitality / 2;
}

/** The models whose fall is news to an owner. The cast's crowds are there to fall. */
function company(game: Game, owner: Owner): Model[] {
  return game.models.filter(
    (model) =>
      ownerOf(game, model) === owner && pieceOf(game, model) && (typeof owner === "number" || !groupName(model)),
  );
}

function fallen(game: Game, owner: Owner): Model[] {
  return company(game, owner).filter(({ vitality }) => vitality === 0);
}

function seenNow(game: Game, model: Model): Plan["seen"] {
  return { round: game.scene?.round ?? 0, out: idsOf(fallen(game, ownerOf(game, model))), hurt: isHurt(model) };
}

export function newPlan(game: Game, model: Model, course: Course, wake: Wake): Plan {
  const rest = { only: null, risks: null, stopped: null, playedIn: null, side: sideOf(game, model) };
  return { ...course, ...rest, model: model.id, owner: ownerOf(game, model), wake, seen: seenNow(game, model) };
}

/** The models that someone may plan for: their own and no others, or a GM could read an opponent's mind. */
export function plannable(game: Game, by: Actor, who: Ref | null): Model[] {
  if (game.tabletop) refuse("At a real table you move your own figures, so there are no plans.");
  if (!game.scene) referToGm("A plan lasts for one scene, and none is under way.", "/scene start begins one.");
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
  if (who && only && !another && isBystander(game, only))
    refuse(`${only.name} is a bystander, and has no turns to plan. Move them when you like, or give them a side.`);
  const present = meant.filter((model) => isInPlay(game, model) && !isBystander(game, model));
  // The cast's plan is not for those who have come over to the players.
  const loyal = present.filter((model) => !hasComeOver(game, model));
  const models = loyal.length > 0 ? loyal : present;
  if (models.length > 0) return models;
  const latecomer = meant.find((model) => model.vitality > 0 && !isInPlay(game, model));
  return refuse(latecomer ? notInScene(game, latecomer) : "You have nobody standing in this scene.");
}

/** Plans for these models, or a refusal if any of them could not begin. Each goes on from its own among `earlier`. */
export function readPlans(
  game: Game,
  models: readonly Model[],
  given: string | Course,
  wake: Wake,
  earlier: readonly Plan[] = [],
): Plan[] {
  const bySide = new Map<number, Course>();
  return models.map((model) => {
    const side = sideOf(game, model);
    const course = bySide.get(side) ?? (typeof given === "string" ? readCourse(game, model, given) : given);
    bySide.set(side, course);
    const old = earlier.find((plan) => plan.model === model.id);
    const before = stepsLeft(game, model, old?.steps ?? []);
    requireSteps(game, model, course.steps, before);
    const weapon = course.with && rulesOf(game).readWeapon(game, model, course.with);
    const steps = [...before, ...course.steps];
    return newPlan(game, model, { ...old, ...course, steps, with: weapon ?? old?.with ?? null }, old?.wake ?? wake);
  });
}

/** A plan for the goal shares the work out afresh after a fall. So only the one that halves its side is news. */
function casualtyFor(own: readonly Model[], { steps, wake, seen }: Plan): Model | undefined {
  const [out, half] = [own.filter(({ vitality }) => vitality === 0), own.length / 2];
  const matters = steps[0]?.kind !== "goal" || wake === "hurt" || (seen.out.length < half && out.length >= half);
  return matters ? out.findLast(({ id }) => !seen.out.includes(id)) : undefined;
}

/** What has happened that a player would want to know of, whichever of their models is up. */
function news(game: Game, own: readonly Model[], { model, plan }: Follower): Plan["stopped"] {
  const round = sceneOf(game).round;
  const casualty = casualtyFor(own, plan);
  if (casualty) return { why: "casualty", about: casualty.name, round };
  if (plan.wake === "hurt" && isHurt(model) && !plan.seen.hurt) return { why: "hurt", about: model.name, round };
  return round - plan.seen.round > ROUNDS_ALONE ? { why: "rounds", about: "", round } : null;
}

/** Its player is woken only if it cannot go on. That is usual for a model that has been handed to the bot. */
export function letsSleep(plan: Plan): boolean {
  return plan.wake === "never" || (isAuto(plan) && plan.wake === "usual");
}

const ON_NEAREST: PlanStep[] = [{ kind: "attack", target: "nearest" }];

/** Without the step that is stuck, or the run of attacks. One that never runs out goes on by itself. */
function givenUp(steps: readonly PlanStep[]): PlanStep[] {
  const [first] = steps;
  if (first && isEndless(first) && first.kind !== "hold") return [first];
  const next = steps.findIndex(
    (step, index) => index > 0 && (first?.kind !== "attack" || step.kind !== "attack" || isEndless(step)),
  );
  return next < 0 ? ON_NEAREST : steps.slice(next);
}

/** The plan as it goes on when its player says to carry on, or is not to be woken. */
export function carriedOn(game: Game, plan: Plan, asked: boolean): Plan {
  const model = findModel(game, plan.model);
  const steps = stepsLeft(game, model, plan.steps);
  const going = { ...plan, steps, stopped: null, seen: seenNow(game, model) };
  switch (plan.stopped?.why) {
    case "target-out":
    case "lost":
    case "turned":
      return steps.length > 0 ? going : { ...going, steps: ON_NEAREST };
    case "unreachable":
      return { ...going, steps: givenUp(steps) };
    case "setback":
      // Nobody who is asleep goes on springing a trap. The bot judges that for itself.
      return asked || isAuto(plan) ? going : { ...going, steps: isEndless(steps[0]) ? ON_NEAREST : givenUp(steps) };
    case "locked":
    case "ruling":
      return { ...going, steps: givenUp(steps), lockedOut: true };
    case "free-attack":
      // A walk or a choice of target is not worth a blow to someone who cannot be asked. An errand is.
      return asked || !["go", "attack"].includes(steps[0]?.kind ?? "")
        ? { ...going, risks: sceneOf(game).round }
        : { ...going, steps: ON_NEAREST };
    case "arrived":
    case "finished":
      return { ...going, steps: [{ kind: "hold", zone: null }] };
    default:
      return going;
  }
}

function isSpent(game: Game, plan: Plan): boolean {
  const model = modelById(game, plan.model);
  return !model || stepsLeft(game, model, plan.steps).length === 0;
}

export type PlansNext = { plans: Plan[]; tries: Intent[] } | { stopped: Plan[] };

export function stoppedFor(game: Game, plan: Plan, why: Stop, about = findModel(game, plan.model).name): Plan {
  return { ...plan, stopped: { why, about, round: sceneOf(game).round } };
}

function stoppedAtEnd(game: Game, plan: Plan): Plan {
  const last = plan.steps.at(-1)?.kind ?? "go";
  const why = last === "attack" || last === "guard" ? "target-out" : last === "go" ? "arrived" : "finished";
  return stoppedFor(game, { ...plan, steps: [] }, why);
}

/**
 * What one owner's running plans do now, if any of their models is up. All that would soon stop are stopped together,
 * so that their player is woken once. The plans that it gives back take the place of those for the same models.
 */
export function nextOfPlans(
  game: Seen,
  plans: readonly Plan[],
  needsRuling: Briefing["needsRuling"],
): PlansNext | null {
  const rules = rulesOf(game);
  const up = new Map(rules.up(game).map((model) => [model.id, model]));
  const followers = plans.flatMap((plan): Follower[] => {
    const model = up.get(plan.model);
    return model ? [{ model, plan: { ...plan, steps: stepsLeft(game, model, plan.steps) } }] : [];
  });
  if (followers.length === 0) return null;

  const wakeful = plans.filter((plan) => !letsSleep(plan) && plan.only === null);
  const own = wakeful[0] ? company(game, wakeful[0].owner) : [];
  const heard = wakeful.flatMap((plan) => {
    const stopped = news(game, own, { model: findModel(game, plan.model), plan });
    return stopped ? { ...plan, stopped } : [];
  });
  const due = heard.length > 0 || followers.some(({ plan }) => plan.steps.length === 0);
  const next = due
    ? null
    : follow(rules, game, followers, { crew: crewOf([...followers.map(({ plan }) => plan), ...plans]), needsRuling });
  if (next && "tries" in next) return next;
  if (!next && !due) return null;
  const spent = plans.filter((plan) => (up.has(plan.model) || wakeful.includes(plan)) && isSpent(game, plan));
  const stuck = next?.plans.map((plan) => stoppedFor(game, plan, next.stop, next.about)) ?? [];
  return { stopped: [...heard, ...spent.map((plan) => stoppedAtEnd(game, plan)), ...stuck] };
}

/** Whether every model on this one's side has one of these plans. */
export function isWhollyPlanned(game: Game, id: number, plans: readonly Plan[]): boolean {
  const model = findModel(game, id);
  return [model, ...alliesOf(game, model)].every((each) => plans.some((plan) => plan.model === each.id));
}

/** No falling back answers these. */
export function needsPlayer({ stopped }: Plan): boolean {
  return ["refused", "undo", "long", "still"].includes(stopped?.why ?? "");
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
  return ["free-attack", "unreachable", "locked", "ruling"].includes(plan.stopped?.why ?? "")
    ? { ...plan, stopped: null }
    : plan;
}
