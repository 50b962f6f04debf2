import type { Owner } from "../dice/dice.ts";
import { ruleFor } from "../play/scene/scenes.ts";
import { dropVoidQuestions, holdingTurn, isEnding, whoOwes } from "../play/waiting.ts";
import type { Game } from "../state/game.ts";
import type { Intent, IntentOf } from "../state/intents.ts";
import { findModel, findWho, idsOf, ownerOf, ownModels } from "../state/lookup.ts";
import type { Orders } from "../state/orders.ts";
import { isRuling, type Question } from "../state/questions.ts";
import type { Actor, Step } from "../state/rule-set.ts";
import { actFor, dropQuestions, note, requireGm } from "../state/step.ts";
import { listed, referToGm, refuse } from "../text/refusal.ts";
import { rulesOf } from "./registry.ts";

/** Something that the game waits for. */
export interface Wait {
  key: string;
  owner: Owner;
  /** Null for the turn itself. */
  question: Question | null;
}

/** Everything that is owed, oldest first and the turn last. Where players share a side, each is awaited. */
export function awaited(game: Game): Wait[] {
  const waits: Wait[] = game.questions.map((question) => ({
    key: `q${question.id}`,
    owner: whoOwes(game, question),
    question,
  }));
  if (!game.scene || holdingTurn(game) || isEnding(game)) return waits;
  const owners = new Set(
    rulesOf(game)
      .up(game)
      .map((model) => ownerOf(game, model)),
  );
  for (const owner of owners) waits.push({ key: `t${game.scene.activation}`, owner, question: null });
  return waits;
}

export function choicesFor(game: Game, question: Question): string[] {
  return ruleFor(rulesOf(game), question).choices(game, question);
}

function defaultAnswer(game: Game, question: Question): string {
  return ruleFor(rulesOf(game), question).byDefault(game, question);
}

/** What is done for someone who is away or too late: the question's standing answer, or the end of their turn. */
export function defaultIntent(game: Game, { owner, question }: Wait): Intent {
  if (question) return { kind: "answer", question: question.id, choice: defaultAnswer(game, question) };
  const rules = rulesOf(game);
  return rules.forfeit(rules.up(game).filter((model) => ownerOf(game, model) === owner));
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
  if (!choicesFor(game, question).includes(choice))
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
  const waits = awaited(game);
  const questions = waits.flatMap(({ question }) => (question && !isRuling(question) ? [question] : []));
  if (questions.length > 0) {
    note(step, "gm", "The GM moves things on, with the standing answers.");
    for (const question of questions)
      if (game.questions.includes(question)) resolve(step, question, defaultAnswer(game, question));
    return;
  }
  if (!game.scene || holdingTurn(game))
    refuse(
      waits.length > 0
        ? "The game waits only for the GM. /gm rulings lists what for."
        : "The game is not waiting for anybody.",
    );
  step.rules.plays.done(step, step.rules.forfeit(step.rules.up(game)));
}

const ANSWERED_BY: Record<Question["kind"], keyof Orders | null> = {
  difficulty: null,
  damage: null,
  join: null,
  budget: null,
  end: null,
  draw: null,
  react: "react",
  save: "saves",
  check: "luck",
  first: "initiative",
};

/** The answer that orders just given make to a question that was already open, if there is one. */
export function answerFromOrders(game: Game, by: Actor, { who, orders }: IntentOf<"orders">): Intent | undefined {
  const own = ownModels(game, by);
  const ids = idsOf(who ? findWho(game, who, own) : own);
  const wait = awaited(game).find(({ question }) => {
    const topic = question && ids.includes(question.model) ? ANSWERED_BY[question.kind] : undefined;
    const order = topic ? orders[topic] : undefined;
    if (order === "fire" && question?.kind === "react" && question.attackers.length === 0) return false;
    return order !== undefined && order !== "ask" && order !== "watch";
  });
  return wait && defaultIntent(game, wait);
}

export function requireTopics(game: Game, orders: Orders): void {
  const topics: readonly string[] = rulesOf(game).orders;
  const stranger = Object.keys(orders).find((topic) => !topics.includes(topic));
  if (stranger) refuse(`${rulesOf(game).title} has no ${stranger} order. Its orders are ${listed(topics)}.`);
}
