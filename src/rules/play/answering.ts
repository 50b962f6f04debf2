import type { IntentOf } from "../state/intents.ts";
import { findModel, findWho, idsOf, ownModels } from "../state/lookup.ts";
import { isRuling, type Question } from "../state/questions.ts";
import type { QuestionRule, RuleSet, Step } from "../state/rule-set.ts";
import { actFor, dropQuestions, note, requireGm } from "../state/step.ts";
import { referToGm, refuse } from "../text/refusal.ts";
import { JOINING } from "./scene/joining.ts";
import { dropVoidQuestions, holdingTurn } from "./waiting.ts";

/** Joining is the one question that every game answers alike. */
export function ruleFor(rules: RuleSet, { kind }: Question): QuestionRule {
  const rule = kind === "join" ? JOINING : rules.questions[kind];
  if (!rule) throw new Error(`${rules.title} never asks “${kind}”`);
  return rule as QuestionRule;
}

function resolve(step: Step, question: Question, choice: string): void {
  dropQuestions(step.game, ({ id }) => id === question.id);
  ruleFor(step.rules, question).answer(step, question, choice);
  dropVoidQuestions(step);
}

export function answer(step: Step, id: number, choice: string): void {
  const { game } = step;
  const question = game.questions.find((open) => open.id === id);
  if (!question) refuse("That question has been answered, or no longer stands. /turn shows what is open now.");
  if (isRuling(question)) requireGm(step, "make that ruling");
  else actFor(step, findModel(game, question.model));
  if (!ruleFor(step.rules, question).choices(game, question).includes(choice))
    refuse("That answer is no longer possible. /turn shows the choices as they stand.");
  resolve(step, question, choice);
}

export function rollOwedSaves(step: Step, { character }: IntentOf<"save">): void {
  const { game, by } = step;
  const own = ownModels(game, by);
  const ids = idsOf(character ? findWho(game, character, by.gm ? game.models : own) : own);
  const owed = game.questions.filter((question) => question.kind === "save" && ids.includes(question.model));
  if (owed.length === 0)
    referToGm("No saving throw is owed.", "The GM calls one with /gm save; /turn shows what is open.");
  for (const question of owed) if (game.questions.includes(question)) answer(step, question.id, "roll");
}

/** The GM stops waiting for the players: their questions get the standing answer, or failing those, the turn ends. */
export function skip(step: Step): void {
  const { game } = step;
  const questions = game.questions.filter((question) => !isRuling(question));
  if (questions.length > 0) {
    note(step, "gm", "The GM moves things on, by the standing orders.");
    for (const question of questions)
      if (game.questions.includes(question))
        resolve(step, question, ruleFor(step.rules, question).byDefault(game, question));
    return;
  }
  if (!game.scene || game.scene.free || holdingTurn(game))
    refuse(
      game.questions.length > 0
        ? "The game waits only for the GM. /gm rulings lists what for."
        : "The game is not waiting for anybody.",
    );
  step.rules.plays.done(step, step.rules.forfeit(step.rules.up(game)));
}
