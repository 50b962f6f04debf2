import { highest } from "../play/highest.ts";
import type { Game, Model } from "../state/game.ts";
import type { Intent } from "../state/intents.ts";
import type { Handling, Scout } from "../state/options.ts";
import { foesOf, rangesFrom } from "../state/pieces.ts";
import type { Follower, Plan, PlanStep } from "../state/plans.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { botsOption } from "../tactics/bot.ts";
import { isPressing } from "../tactics/options.ts";
import { scoutFor } from "../tactics/outlook.ts";
import { type Following, type Halt, isHalt, isOption, type Next } from "./choosing.ts";
import { carrying, forTheGoal, going, guarding, holding, using } from "./errands.ts";
import { againstAny, attacking, keepingAway, orHealing, staysPut } from "./fighting.ts";
import { wardOf } from "./steps.ts";

/** What comes next for some plans: the first of `tries` that the rules accept, or a reason to wake their player. */
export type PlansMove = { plans: Plan[] } & ({ tries: Intent[] } | Halt);

/** What plans are told, beside the game as their player sees it. */
export interface Briefing extends Pick<Following, "crew"> {
  /** Whether the use of a thing would have to wait for a GM, which a player learns by trying. */
  needsRuling(model: Model, handling: Handling): boolean;
}

function nextOfStep(following: Following, step: PlanStep, held: boolean): Next {
  switch (step.kind) {
    case "attack":
      return orHealing(following, attacking(following, held));
    case "go":
      return going(following, step.to);
    case "open":
    case "search":
      return using(following, step.thing);
    case "take":
      return carrying(following, step.thing);
    case "carry":
      return carrying(following, step.thing, step.to);
    case "hold":
      if (step.zone) return holding(following, { thing: step.zone });
      return orHealing(following, againstAny(following, "nearest", true), staysPut);
    case "guard": {
      const ward = wardOf(following.game, step);
      return ward && guarding(following, ward);
    }
    case "keep-away":
      return keepingAway(following);
    case "goal":
      return forTheGoal(following);
    case "auto":
      return botsOption(following.rules, following.game, following.model, { crew: following.crew });
  }
}

function nextFor(
  rules: RuleSet,
  game: Game,
  { model, plan }: Follower,
  scout: Scout,
  { crew, needsRuling }: Briefing,
): Next {
  const [step] = plan.steps;
  if (!step) return undefined;
  const following: Following = {
    rules,
    game,
    scale: rules.scale,
    model,
    plan,
    crew,
    scout,
    footing: rules.footing(game, model, plan.with),
    breaksIn: step.kind !== "go" && step.kind !== "attack",
    list: (kinds, targets) => rules.options(game, model, { kinds, targets, with: plan.with, atModels: true, scout }),
    needsRuling: (handling) => needsRuling(model, handling),
  };
  const [escaping] = following.list(["escape"], []);
  const next = nextOfStep(following, step, escaping !== undefined);
  return isOption(next) ? next : (escaping ?? next);
}

export function isAuto({ steps }: Plan): boolean {
  return steps[0]?.kind === "auto";
}

/** Of a large side, only so many are weighed for the turn. */
const MOST_WEIGHED = 6;

/** Those nearest the foe. */
function frontRank({ scale }: RuleSet, game: Game, followers: readonly Follower[]): readonly Follower[] {
  if (followers.length <= MOST_WEIGHED) return followers;
  const ranged = followers.map((follower) => {
    const rangeTo = rangesFrom(game, scale, follower.model);
    return { follower, range: Math.min(...foesOf(game, follower.model).map((foe) => rangeTo(foe) ?? 1000), 1000) };
  });
  return ranged
    .sort((a, b) => a.range - b.range)
    .slice(0, MOST_WEIGHED)
    .map(({ follower }) => follower);
}

type Weighed = Follower & { next: Next };

/** The first reason to stop, with every plan that has it. */
function haltOf(weighed: readonly Weighed[]): PlansMove | undefined {
  const halt = weighed.map(({ next }) => next).find(isHalt);
  const alike = weighed.filter(({ next }) => isHalt(next) && next.stop === halt?.stop && next.about === halt.about);
  return halt && { plans: alike.map(({ plan }) => plan), ...halt };
}

/** One model at a time: the one whose turn is worth most. One that is stuck waits, since the others may clear its way. */
function oneByOne(
  rules: RuleSet,
  game: Game,
  weighed: readonly Weighed[],
  autos: readonly Follower[],
  { crew }: Briefing,
): PlansMove | null {
  const best = highest(weighed, ({ next }) => (isOption(next) ? next.worth : -Infinity));
  const option = isOption(best?.next) ? best.next : undefined;
  if (autos.length > 0 && !isPressing(option)) {
    const models = autos.map(({ model }) => model);
    return {
      plans: autos.map(({ plan }) => plan),
      tries: [rules.autoplay(game, { up: models, crew }), rules.forfeit(models)],
    };
  }
  if (best && option) return { plans: [best.plan], tries: [option.intent] };
  const [idle] = weighed;
  return haltOf(weighed) ?? (idle ? { plans: [idle.plan], tries: [rules.forfeit([idle.model])] } : null);
}

/** The next step of these plans, whose models are up and have one player. It is given no dice, so it sees no roll to come. */
export function follow(
  rules: RuleSet,
  game: Game,
  followers: readonly Follower[],
  briefing: Briefing,
): PlansMove | null {
  const scout = scoutFor(game);
  const weigh = (some: readonly Follower[]): Weighed[] =>
    some.map((follower) => ({ ...follower, next: nextFor(rules, game, follower, scout, briefing) }));
  if (!rules.together) {
    const autos = followers.filter(({ plan }) => isAuto(plan));
    const others = followers.filter(({ plan }) => !isAuto(plan));
    return oneByOne(rules, game, weigh(frontRank(rules, game, others)), autos, briefing);
  }
  const weighed = weigh(followers);
  const halt = haltOf(weighed);
  if (halt) return halt;
  // A squad's next point goes to whichever of it can do most.
  const options = weighed.map(({ next }) => next).filter(isOption);
  const intents = rules.together(
    game,
    options.toSorted((a, b) => b.worth - a.worth),
  );
  // Its points are given up only if none of it is left for its player to move.
  const planned = new Set<Model>(followers.map(({ model }) => model));
  const finished = [...planned].filter((model) => rules.sharesPoints(game, model).every((each) => planned.has(each)));
  const tries = intents.length === 0 && finished.length > 0 ? [rules.forfeit(finished)] : intents;
  return tries.length > 0 ? { plans: followers.map(({ plan }) => plan), tries } : null;
}
