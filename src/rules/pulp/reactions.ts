import { conditionOf } from "../play/conditions.ts";
import { calledOn } from "../play/gm.ts";
import { inCover } from "../play/moving/cover.ts";
import { dropVoidQuestions } from "../play/waiting.ts";
import type { IntentOf, Who } from "../state/intents.ts";
import { findModel, findWho, idsOf, modelById, modelsById, ordersOf, ownModels } from "../state/lookup.ts";
import { actingThisRound, byRange, foesOf, isActing, isInPlay, sceneOf } from "../state/pieces.ts";
import type { QuestionOf } from "../state/questions.ts";
import { actFor, ask, dropQuestions, note, readSpeech } from "../state/step.ts";
import { attempt, Refusal, refuse } from "../text/refusal.ts";
import { prepare } from "./actions.ts";
import { moveAction } from "./moving.ts";
import { pointsOf, setPoints, unitOf } from "./points.ts";
import { planShot, withinReach } from "./shots.ts";
import { offersLuck } from "./skill-rolls.ts";
import {
  type Action,
  type ActionOf,
  CENTIMETRES,
  isCast,
  type PulpGame,
  type PulpModel,
  type PulpStep,
  type Task,
} from "./state.ts";

type Offer = Pick<QuestionOf<"react">, "model" | "to" | "attackers">;

export function mayReact(game: PulpGame, model: PulpModel): boolean {
  const cap = game.settings["free-reactions"];
  const made = sceneOf(game).turn.freeReactions.filter((id) => id === model.id).length;
  if (conditionOf(game, model, "stunned")) return false;
  return isActing(game, model) && (model.points > 0 || cap === "unlimited" || made < cap);
}

/** A reaction is one action. It costs 1 point, or nothing to a model that has none left. */
export function reactWith(step: PulpStep, model: PulpModel, action: Action): void {
  const { game } = step;
  const scene = sceneOf(game);
  const perform = prepare(game, action);
  const unit = unitOf(game, model);
  const free = pointsOf(unit) === 0;
  if (free) scene.turn.freeReactions.push(model.id);
  else setPoints(unit, pointsOf(unit) - 1);
  scene.begun = true;
  step.events.push({ kind: "reaction", name: model.name, free });
  perform(step);
}

/** The best shot at a foe or an attacker who provoked the reaction, nearest first, or at any foe if nobody did. */
function returnFire(game: PulpGame, offer: Offer, luck: boolean): ActionOf<"fire"> | null {
  const model = findModel(game, offer.model);
  const foes = foesOf(game, model);
  const hostile = (other: PulpModel): boolean => foes.includes(other) || offer.attackers.includes(other.id);
  const suspects = offer.to.length > 0 ? modelsById(game, offer.to).filter(hostile) : foes;
  for (const target of byRange(game, CENTIMETRES, model, withinReach(game, model, suspects))) {
    const shot = attempt(() => planShot(game, model, target, { luck }));
    if (shot instanceof Refusal || !shot.pool || (luck && shot.pool.luck === 0)) continue;
    return {
      kind: "fire",
      model: model.id,
      target: target.id,
      weapon: shot.weapon.name,
      luck,
      cover: null,
      difficulty: null,
    };
  }
  return null;
}

function actionFor(game: PulpGame, offer: Offer, choice: string): Action | null {
  if (choice === "fire" || choice === "fire-luck") return returnFire(game, offer, choice === "fire-luck");
  const model = findModel(game, offer.model);
  if (choice !== "away" && (choice !== "cover" || inCover(game, model))) return null;
  const move = moveAction(model, { to: { kind: choice } });
  return attempt(() => prepare(game, move)) instanceof Refusal ? null : move;
}

/** The ready-made reactions that are possible now. Any other is given as a move, an attack or an action. */
export function reactionChoices(game: PulpGame, offer: Offer): string[] {
  const able = mayReact(game, findModel(game, offer.model));
  return [
    ...["fire", "fire-luck", "cover", "away"].filter((choice) => able && actionFor(game, offer, choice)),
    "decline",
  ];
}

export function answerReaction(step: PulpStep, offer: Offer, choice: string): void {
  const model = findModel(step.game, offer.model);
  const action = actionFor(step.game, offer, choice);
  if (action) reactWith(step, model, action);
  else note(step, "turn", `${model.name} does not react.`);
}

/** What an order to return fire answers: the attacks of foes, and nothing else. Null if the offer has none. */
function underFire(game: PulpGame, { model, attackers }: Offer): Offer | null {
  const foes = idsOf(foesOf(game, findModel(game, model))).filter((id) => attackers.includes(id));
  return foes.length > 0 ? { model, to: foes, attackers: foes } : null;
}

export function defaultReaction(game: PulpGame, offer: Offer): string {
  const model = findModel(game, offer.model);
  const attack = underFire(game, offer);
  if (!attack || ordersOf(game, model).react !== "fire" || !mayReact(game, model)) return "decline";
  if (offersLuck(game, model, null) && returnFire(game, attack, true)) return "fire-luck";
  return returnFire(game, attack, false) ? "fire" : "decline";
}

/** Asks a model to react, or follows its orders. */
export function offerReaction(
  step: PulpStep,
  { model: id, to, attackers, about }: Extract<Task, { kind: "offer" }>,
): void {
  const { game } = step;
  const model = modelById(game, id);
  const provokers = modelsById(game, to).filter((other) => isInPlay(game, other));
  if (!model || !mayReact(game, model) || owedReaction(game, model) || (to.length > 0 && provokers.length === 0))
    return;
  const offer = { kind: "react", model: id, to: idsOf(provokers), attackers, about, holdsTurn: true } as const;
  const { react } = ordersOf(game, model);
  if (react === "never") return;
  const attack = react === "fire" ? underFire(game, offer) : null;
  if (!attack) ask(game, offer);
  else if (defaultReaction(game, attack) !== "decline") answerReaction(step, attack, defaultReaction(game, attack));
}

/** The reaction that a model has been asked for, if it has. */
export function owedReaction(game: PulpGame, model: PulpModel): QuestionOf<"react"> | undefined {
  return game.questions.filter((question) => question.kind === "react").find((question) => question.model === model.id);
}

/** The models that owe a reaction, among those named or else among the speaker's own. */
export function reacting({ game, by }: PulpStep, character: Who | null | undefined): PulpModel[] {
  const own = ownModels(game, by);
  return (character ? findWho(game, character, own) : own).filter((model) => owedReaction(game, model));
}

export function react(step: PulpStep, { choice, character }: IntentOf<"react">): void {
  const { game } = step;
  const models = reacting(step, character).map((model) => actFor(step, model));
  if (models.length === 0)
    refuse("No reaction is on offer. You are asked when another model acts on yours; /turn shows what is open.");
  let answered = 0;
  for (const model of models) {
    const offer = owedReaction(game, model);
    if (!offer || !reactionChoices(game, offer).includes(choice)) continue;
    dropQuestions(game, (question) => question === offer);
    answerReaction(step, offer, choice);
    dropVoidQuestions(step);
    answered++;
  }
  if (answered === 0)
    refuse(
      "That reaction is not possible from here. /react alone shows those that are, and /move, /attack and /act serve as reactions too.",
    );
}

export function describeSituation(step: PulpStep, { text, who }: IntentOf<"situation">): void {
  const { game } = step;
  sceneOf(game);
  const models = who ? calledOn(game, who) : actingThisRound(game).filter((model) => !isCast(game, model));
  step.events.push({ kind: "narrated", text: readSpeech(text) });
  for (const model of models)
    offerReaction(step, { kind: "offer", model: model.id, to: [], attackers: [], about: "what has just happened" });
}
