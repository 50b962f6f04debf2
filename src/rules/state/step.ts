import { atMost, fits, LIMITS } from "../text/limits.ts";
import { oneLine } from "../text/names.ts";
import { referToGm, refuse } from "../text/refusal.ts";
import type { Topic } from "./events.ts";
import type { Game, Model, ModelOf } from "./game.ts";
import { ownerOf, teamOf } from "./lookup.ts";
import type { Question, Unasked } from "./questions.ts";
import type { Step } from "./rule-set.ts";

export function note(step: Step, topic: Topic, text: string): void {
  step.events.push({ kind: "noted", topic, text });
}

export function newId(game: Game): number {
  return game.nextId++;
}

export function ask(game: Game, question: Unasked): void {
  game.questions.push({ ...question, id: newId(game) });
}

export function dropQuestions(game: Game, drop: (question: Question) => boolean): void {
  game.questions = game.questions.filter((question) => !drop(question));
}

export function requireGm({ by }: Step, what: string): void {
  if (!by.gm) referToGm("", `Only the GM can ${what}. Ask them; /game status shows who that is.`);
}

export function requireControl({ game, by }: Pick<Step, "game" | "by">, model: Model): void {
  if (by.gm || ownerOf(game, model) === by.owner) return;
  referToGm(
    `${model.name} belongs to ${teamOf(game, model).name}, which is not yours.`,
    "Its player or the GM can do this.",
  );
}

/** Checks who is acting, and records it when the GM steps in for a player. */
export function actFor<G extends Game>(step: Step<G>, model: ModelOf<G>): ModelOf<G> {
  requireControl(step, model);
  const owner = ownerOf(step.game, model);
  const said = step.events.some((event) => event.kind === "on-behalf" && event.name === model.name);
  if (owner !== step.by.owner && owner !== "gm" && !said) step.events.push({ kind: "on-behalf", name: model.name });
  return model;
}

export function requireStanding(model: Model): void {
  if (model.vitality === 0) referToGm(`${model.name} is out.`, "The GM can bring them back with /gm heal or /gm rest.");
}

export function readSpeech(typed: string, limit: number = LIMITS.speech): string {
  const text = typed.trim();
  if (text === "" || !fits(text, limit)) refuse(`Say something, in ${atMost(text, limit)}.`);
  return text;
}

/** A label, a reason or what a model is doing. */
export function readPhrase(typed: string | null | undefined): string | null {
  const phrase = oneLine(typed ?? "");
  if (!fits(phrase, LIMITS.phrase)) refuse(`That text is too long: the limit is ${LIMITS.phrase} characters.`);
  return phrase === "" ? null : phrase;
}

export function noteForGm(step: Step, topic: Topic, text: string): void {
  step.forGm.push({ kind: "noted", topic, text });
}

/** The same step, with all that it tells and rolls kept for the GM. */
export function inSecret<G extends Game>(step: Step<G>): Step<G> {
  const { dice } = step.hidden;
  return { ...step, dice, events: step.forGm, hidden: { dice, events: step.forGm } };
}
