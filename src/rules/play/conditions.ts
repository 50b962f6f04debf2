import type { Condition, ConditionName } from "../state/conditions.ts";
import { CONDITION_NAMES } from "../state/conditions.ts";
import type { Game, Model, RulesName } from "../state/game.ts";
import { findModel, splitList } from "../state/lookup.ts";
import { foesTouching, isActing, isInPlay, pieceOf } from "../state/pieces.ts";
import type { Step } from "../state/rule-set.ts";
import { note } from "../state/step.ts";
import { fold, namesOf, readName } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";

interface ConditionRule {
  /** The other ways people write it. */
  spellings: readonly string[];
  mark: string;
  rule: string;
  /** The points that it takes from the model's next turn, in each game. It then ends with that round. */
  toll?: Record<RulesName, number>;
  endsNow?(step: Step, model: Model): boolean;
}

/** All ours. Each also ends with the scene, with a rest, or when the GM lifts it. */
export const CONDITIONS: Readonly<Record<ConditionName, ConditionRule>> = {
  held: { spellings: [], mark: "✊", rule: "cannot move until they break free" },
  stunned: {
    spellings: ["stun"],
    mark: "💫",
    rule: "loses their next turn",
    toll: { supersystem: Infinity, pulp: Infinity },
  },
  "knocked down": {
    spellings: ["knocked-down", "knockdown", "prone"],
    mark: "⬇️",
    rule: "spends part of their next turn getting up",
    toll: { supersystem: 3, pulp: 1 },
  },
  hidden: {
    spellings: ["hiding"],
    mark: "🌫️",
    rule: "is harder to hit from a distance until they attack or a foe touches them",
    endsNow: ({ game, events }, model) =>
      events.some(
        (event) =>
          (event.kind === "attack" || event.kind === "shot" || event.kind === "explosion") && event.name === model.name,
      ) || foesTouching(game, model).length > 0,
  },
};

const MOST_NOTES = 10;

export function conditionsOf(game: Game, model: Model): Condition[] {
  return pieceOf(game, model)?.conditions ?? [];
}

export function conditionOf(game: Game, model: Model, name: ConditionName): Condition | undefined {
  return pieceOf(game, model)?.conditions?.find((condition) => condition.name === name);
}

/** Having a condition again neither doubles it nor makes it last longer. */
export function impose(step: Step, model: Model, condition: Condition): void {
  const { game } = step;
  const piece = pieceOf(game, model);
  if (!piece || model.vitality === 0 || conditionOf(game, model, condition.name)) return;
  piece.conditions = [...(piece.conditions ?? []), condition];
  note(step, "turn", `${model.name} is ${condition.name}, and ${CONDITIONS[condition.name].rule}.`);
}

function drop(game: Game, model: Model, name: ConditionName): void {
  const piece = pieceOf(game, model);
  if (piece?.conditions) piece.conditions = piece.conditions.filter((condition) => condition.name !== name);
}

export function lift(step: Step, model: Model, name: ConditionName): void {
  if (!conditionOf(step.game, model, name)) return;
  drop(step.game, model, name);
  if (model.vitality > 0) note(step, "turn", `${model.name} is no longer ${name}.`);
}

/** Takes away every condition and note, and gives their names. */
export function clearConditions(game: Game, model: Model): string[] {
  const cleared = [...namesOf(conditionsOf(game, model)), ...model.conditions];
  delete pieceOf(game, model)?.conditions;
  model.conditions = [];
  return cleared;
}

function eachCondition(game: Game): { model: Model; condition: Condition }[] {
  return (game.scene?.pieces ?? []).flatMap(({ model: id, conditions }) =>
    conditions ? conditions.map((condition) => ({ model: findModel(game, id), condition })) : [],
  );
}

/** Ends the conditions whose end has come, and takes the tolls that are due. Gives the models left with no points. */
export function settleConditions(step: Step): Model[] {
  const { game, rules } = step;
  const spent: Model[] = [];
  const charged = new Set<string>();
  for (const { model, condition } of eachCondition(game)) {
    const { name } = condition;
    const { toll, endsNow } = CONDITIONS[name];
    if (model.vitality === 0 || endsNow?.(step, model)) lift(step, model, name);
    // Those who share their points pay once between them.
    else if (charged.has(`${model.id} ${name}`)) condition.paid = true;
    else if (toll && !condition.paid && model.points > 0 && isActing(game, model)) {
      const left = Math.max(0, model.points - toll[game.rules]);
      note(
        step,
        "turn",
        `${model.name} ${left > 0 ? `gets up, with ${left} left to act with` : "sits this turn out"}.`,
      );
      condition.paid = true;
      for (const sharer of rules.sharesPoints(game, model)) {
        sharer.points = left;
        charged.add(`${sharer.id} ${name}`);
        if (left === 0) spent.push(sharer);
      }
    }
  }
  return spent;
}

/** At the end of a round. */
export function endPaidConditions(step: Step): void {
  for (const { model, condition } of eachCondition(step.game)) if (condition.paid) lift(step, model, condition.name);
}

/** When a fight stops, there is no next turn to lose. */
export function endTolls(step: Step): void {
  for (const { model, condition } of eachCondition(step.game))
    if (CONDITIONS[condition.name].toll) lift(step, model, condition.name);
}

/** `/gm set conditions:` adds each that it names, takes away each that follows “no”, and with `none` takes all. */
export function setConditions(step: Step, model: Model, typed: string): void {
  const { game } = step;
  if (fold(typed) === "none") {
    clearConditions(game, model);
    note(step, "gm", `${model.name} has no conditions.`);
    return;
  }
  const parts = splitList(typed).map(readName);
  if (parts.length === 0) refuse("That names no condition. Try stunned, no stunned, or none.");
  const before = model.conditions;
  for (const part of parts) {
    const gone = /^(?:no longer |not? |without |remove |- ?)(.+)/.exec(fold(part))?.[1];
    const wanted = gone ?? fold(part);
    const ruled = CONDITION_NAMES.find((name) => name === wanted || CONDITIONS[name].spellings.includes(wanted));
    const others = model.conditions.filter((text) => fold(text) !== wanted && fold(text) !== fold(part));
    if (ruled && !gone && isInPlay(game, model)) {
      if (conditionOf(game, model, ruled)) note(step, "gm", `${model.name} is ${ruled} already.`);
      impose(step, model, { name: ruled });
    } else if (ruled && gone && conditionOf(game, model, ruled)) lift(step, model, ruled);
    else if (gone && others.length === model.conditions.length) {
      // With nothing to take away, “no ammo” is a note like any other.
      if (ruled) note(step, "gm", `${model.name} is not ${ruled}.`);
      else others.push(part);
    } else if (!gone) {
      others.push(part);
      if (ruled) note(step, "gm", `${model.name} is not standing in a scene, so ${ruled} is only a note.`);
    }
    model.conditions = others;
  }
  if (model.conditions.length > MOST_NOTES)
    refuse(`A model has at most ${MOST_NOTES} conditions. Take one away with “no” before it, or all with none.`);
  if (model.conditions.length > 0) note(step, "gm", `Noted for ${model.name}: ${model.conditions.join(", ")}.`);
  else if (before.length > 0) note(step, "gm", `Nothing is noted for ${model.name} now.`);
}
