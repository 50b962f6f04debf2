import type { Game, Model, ModelOf } from "../state/game.ts";
import type { Act } from "../state/intents.ts";
import { findModel, modelById } from "../state/lookup.ts";
import { canSee, isInPlay, requireInPlay } from "../state/pieces.ts";
import { thingById, thingMeant } from "../state/places.ts";
import { CONTEST, type Hardness, OTHER_SKILL, type QuestionOf, type Unasked } from "../state/questions.ts";
import type { Step } from "../state/rule-set.ts";
import { ask, note, readPhrase, requireGm, requireStanding } from "../state/step.ts";
import { startOf } from "../text/limits.ts";
import { referToGm, refuse } from "../text/refusal.ts";
import { requireTarget } from "./aiming.ts";
import { talked, talkRuled } from "./talking.ts";
import type { Trial } from "./things/rulings.ts";
import { atStake, requireWithinReach, thingRuled, thingTried } from "./things/using.ts";
import { hasTried, requireUntried } from "./tries.ts";

/** An action that a player has put in their own words, and that waits for its difficulty. */
export type Declared = Unasked<"difficulty">;

/** What an action is rolled against: a difficulty, or in a contest a pool of its target's. */
export type Opposition = Hardness | { vs: string };

/** What an action is done to, and with what. */
type Attempt = Pick<Declared, "thing" | "target" | "skill" | "vs">;

/** The GM's ruling in advance on an action, if there is one. A contest is always the GM's to judge. */
function ruledInAdvance(step: Step, model: Model, attempt: Attempt): Trial | undefined {
  return attempt.vs ? undefined : (thingRuled(step, model, attempt.thing) ?? talkRuled(step, model, attempt));
}

/** In free play, a model that has failed at something needs the GM for another way. Luck, or the key, will do for the same. */
export function isRetry(step: Step, model: Model, attempt: Attempt): boolean {
  return (
    hasTried(step.game, model, attempt.thing ?? attempt.target, "use") &&
    ruledInAdvance(step, model, attempt)?.hardness !== "automatic"
  );
}

/** Settles an action once it is rolled, and gives back the damage that must be saved against, if any. */
export function settleAction(step: Step, model: Model, attempt: Attempt, success: boolean): number | null {
  const foreseen = attempt.thing ? atStake(step.game, model, attempt.thing) : talkRuled(step, model, attempt);
  if (step.game.selfRun && !foreseen)
    note(step, "turn", "The adventure has no ruling on that, so the players decide what it means.");
  return attempt.thing ? thingTried(step, model, attempt.thing, success) : talked(step, model, attempt, success);
}

export function declare(step: Step, model: Model, act: Act, skill: string): Declared {
  const { game } = step;
  if (game.questions.some((question) => question.kind === "difficulty" && question.model === model.id)) {
    referToGm(`${model.name} has another action waiting.`, "It needs the GM's ruling, and /turn shows it.");
  }
  const thing = act.target ? thingMeant(game, act.target) : undefined;
  if (thing) {
    requireInPlay(game, model);
    requireWithinReach(game, model, thing);
  }
  const target = act.target && !thing ? findModel(game, act.target) : null;
  if (target && target.vitality > 0) requireTarget(game, model, target);
  if (act.vs && act.difficulty) refuse("Give vs for a contest, or a difficulty, but not both.");
  if (act.vs && !target) refuse("A contest is against a character. Name one with target, or leave vs out.");
  if (act.vs && target) requireStanding(target);
  if (game.selfRun && target && isInPlay(game, target) && !canSee(game, model, target))
    refuse(`${model.name} cannot see ${target.name}. Move to where they can, and try again.`);
  // With no GM to judge a contest, a ruling in advance comes first.
  const contested = !(game.selfRun && target && talkRuled(step, model, { skill, target: target.id }));
  const attempt = {
    skill,
    target: target?.id ?? null,
    ...(thing && { thing: thing.id }),
    ...(act.vs && target && contested && { vs: step.rules.readOpposition(target, act.vs) }),
  };
  const ruled = !act.difficulty && (act.luck || !isRetry(step, model, attempt)) && ruledInAdvance(step, model, attempt);
  return {
    kind: "difficulty",
    model: model.id,
    doing: readPhrase(act.doing) ?? refuse("Say what the character is doing, such as: search the tomb."),
    ...attempt,
    ...(ruled && { skill: ruled.skill }),
    luck: false,
    reaction: false,
    flag: false,
    holdsTurn: false,
  };
}

/** The difficulty, if it is known without waiting. Otherwise the GM is asked, and this is null. */
export function hardnessOrAsk(
  step: Step,
  model: Model,
  declared: Declared,
  typed: string | null | undefined,
): Opposition | null {
  const { game } = step;
  if (typed) {
    requireGm(step, "name the difficulty");
    return step.rules.readHardness(typed);
  }
  const ruled = ruledInAdvance(step, model, declared);
  const again = isRetry(step, model, declared);
  if (ruled && (!again || (declared.luck && model.luck > 0 && declared.skill === ruled.skill))) return ruled.hardness;
  if (game.selfRun) {
    const target = again && (thingById(game, declared.thing) ?? targetOf(game, declared));
    if (target) requireUntried(game, model, target, "use", declared.luck);
    if (!declared.vs) return ruled?.hardness ?? game.standing ?? step.rules.usual.hardness;
    note(step, "turn", "The adventure has no ruling on this contest, so the players decide what it means.");
    return { vs: declared.vs };
  }
  const retry = again || model.failedAt === declared.skill;
  if (declared.vs && (step.by.gm || (game.standing !== null && !retry))) return { vs: declared.vs };
  if (game.standing !== null && !retry) return game.standing;
  note(step, "waiting", `${model.name} tries: ${declared.doing}`);
  if (retry)
    note(
      step,
      "turn",
      again ? "They have failed at it before." : `Their last action was a failure with ${declared.skill}.`,
    );
  ask(game, declared);
  return null;
}

export function rulingChoices(step: Pick<Step, "game" | "rules">, question: QuestionOf<"difficulty">): string[] {
  const skills = step.rules.skillsOf(findModel(step.game, question.model)).filter((skill) => skill !== question.skill);
  const contests = opposingPools(step, question).map((pool) => choiceOf(CONTEST, pool));
  return [...step.rules.hardnesses, "refuse", ...skills.map((skill) => choiceOf(OTHER_SKILL, skill)), ...contests];
}

/** The target's pools, the likeliest first: the one that was asked for, or else the one that the action uses. */
function opposingPools({ game, rules }: Pick<Step, "game" | "rules">, question: Declared): string[] {
  const target = targetOf(game, question);
  if (!target || target.vitality === 0) return [];
  const pools = rules.skillsOf(target);
  const likeliest = question.vs ?? (pools.includes(question.skill) ? question.skill : rules.usual.resist);
  return [...new Set([likeliest, ...pools])];
}

/** What is ruled for a GM who is away: the contest that was asked for, or else the usual difficulty. */
export function usualRuling(step: Pick<Step, "game" | "rules">, question: Declared): string {
  const [pool] = question.vs ? opposingPools(step, question) : [];
  return pool ? choiceOf(CONTEST, pool) : String(step.rules.usual.hardness);
}

/** What a choice has the action rolled against. Null for a refusal, or a change of skill. */
export function oppositionIn(
  step: Pick<Step, "game" | "rules">,
  question: Declared,
  choice: string,
): Opposition | null {
  const vs = opposingPools(step, question).find((pool) => choiceOf(CONTEST, pool) === choice);
  if (vs) return { vs };
  return choice === "refuse" || choice.startsWith(OTHER_SKILL) ? null : step.rules.readHardness(choice);
}

/** What the GM chose, or null if they refused the action or changed its skill. */
export function rule(step: Step, question: QuestionOf<"difficulty">, choice: string): Opposition | null {
  const against = oppositionIn(step, question, choice);
  if (against !== null) return against;
  const { name } = findModel(step.game, question.model);
  if (choice === "refuse") note(step, "gm", `The GM rules it out, at no cost to ${name}: ${question.doing}`);
  else {
    const skill =
      step.rules
        .skillsOf(findModel(step.game, question.model))
        .find((skill) => choiceOf(OTHER_SKILL, skill) === choice) ?? question.skill;
    note(step, "gm", `The GM has ${name} use ${skill} instead of ${question.skill}.`);
    ask(step.game, { ...question, skill });
  }
  return null;
}

export function targetOf<G extends Game>(game: G, { target }: Pick<Declared, "target">): ModelOf<G> | null {
  return (target && modelById(game, target)) || null;
}

/** A choice travels in a button's id, which has no room for the whole of an ornate name. */
function choiceOf(prefix: string, skill: string): string {
  return prefix + startOf(skill, 60);
}
