import type { Owner } from "../dice/dice.ts";
import { ruleFor } from "../play/answering.ts";
import { holdingTurn, isEnding, whoOwes } from "../play/waiting.ts";
import { rulesOf } from "../referee/registry.ts";
import type { Game } from "../state/game.ts";
import type { Intent, IntentOf } from "../state/intents.ts";
import { findWho, idsOf, ownerOf, ownModels } from "../state/lookup.ts";
import type { Orders } from "../state/orders.ts";
import type { Question } from "../state/questions.ts";
import type { Actor } from "../state/rule-set.ts";
import { listed, refuse } from "../text/refusal.ts";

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
